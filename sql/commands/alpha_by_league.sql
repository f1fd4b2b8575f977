-- What `toolkit alpha --by league` prints.
select
    competition_name,
    season_name,
    team_count,
    match_count,
    network_count,
    mean_pass_count,
    mean_alpha,
    sd_alpha,
    teams_p_value,
    mean_shuffled_alpha,
    order_p_value
from league_alpha
where $seasons is null or list_contains(cast($seasons as varchar[]), concat(competition_id, '/', season_id))
order by competition_name, season_name;

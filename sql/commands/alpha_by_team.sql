-- What `toolkit alpha --by team` prints.
select
    competition_name,
    season_name,
    team_name,
    network_count,
    shrunk_alpha,
    shrunk_low,
    shrunk_high,
    mean_alpha,
    alpha_low,
    alpha_high,
    sd_alpha,
    league_rank
from team_alpha
where
    ($seasons is null or list_contains(cast($seasons as varchar[]), concat(competition_id, '/', season_id)))
    and team_id = coalesce($team_id, team_id)
order by competition_name asc, season_name asc, coalesce(shrunk_alpha, mean_alpha) desc, team_id asc;

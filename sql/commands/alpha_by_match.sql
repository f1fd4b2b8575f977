-- What `toolkit alpha --by match` prints.
select
    match_id,
    match_date,
    team_name,
    opponent_name,
    pass_count,
    alpha_var,
    alpha_var_se,
    alpha_mle,
    alpha_low,
    alpha_high,
    pass_accuracy
from match_alpha
where
    ($seasons is null or list_contains(cast($seasons as varchar[]), concat(competition_id, '/', season_id)))
    and team_id = coalesce($team_id, team_id)
order by match_date, match_id, team_id;

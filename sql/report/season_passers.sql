-- What `toolkit passers` prints.
select
    player_name,
    team_name,
    competition_name,
    season_name,
    attempts,
    completed,
    expected,
    over_performance,
    over_performance_se,
    risk,
    player_id
from player_passing
where
    list_contains($seasons, concat(competition_id, '/', season_id))
    and team_id = coalesce($team_id, team_id)
    and attempts >= $min_passes
order by over_performance desc, concat(competition_id, '/', season_id) asc, team_id asc, player_id asc
limit $top;

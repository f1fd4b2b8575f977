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
from main.player_passing
where attempts >= $min_passes and (len($seasons) = 0 or list_contains($seasons, competition_id || '/' || season_id))
order by over_performance desc, competition_id asc, season_id asc, team_id asc, player_id asc
limit $top;

-- One row per row of _xpass.passers, with names and rates.
create or replace view _xpass.passing as
with stored as (
    select * from _xpass.passers
)

select
    passers.competition_id,
    seasons.competition_name,
    passers.season_id,
    seasons.season_name,
    passers.team_id,
    teams.team_name,
    passers.player_id,
    players.player_name,
    passers.is_team,
    passers.match_count,
    passers.attempts,
    passers.completed,
    passers.expected,
    passers.over_performance,
    passers.over_performance_se,
    passers.risk,
    passers.risky_count / passers.attempts as risky_share,
    passers.safe_count / passers.attempts as safe_share
from _xpass.rates('stored') as passers
left join _data.seasons on passers.competition_id = seasons.competition_id and passers.season_id = seasons.season_id
left join _data.team_names as teams on passers.team_id = teams.team_id
left join _data.player_names as players on passers.player_id = players.player_id;

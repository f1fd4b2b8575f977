-- One row per regular passer of one season, team or match, furthest above expectation first.
with totals as (
    select
        team_id,
        player_id,
        attempts,
        completed,
        expected,
        variance
    from _xpass.passers
    where $match_id is null and list_contains($seasons, concat(competition_id, '/', season_id))
    union all
    select
        team_id,
        player_id,
        count(*) as attempts,
        count(*) filter (where is_complete) as completed,
        sum(xpass_release) as expected,
        sum(xpass_release * (1 - xpass_release)) as variance
    from _xpass.passes
    where match_id = $match_id
    group by team_id, player_id
)

select
    rated.*,
    teams.team_name,
    coalesce(players.player_nickname, players.player_name) as name,
    -- With fewer, the top of the list is luck.
    least(max(rated.attempts) over () // 4, 200) as least_attempts
from rates('totals') as rated
inner join players on rated.player_id = players.player_id
left join teams on rated.team_id = teams.team_id
where rated.team_id = coalesce($team_id, rated.team_id)
qualify rated.attempts >= least_attempts
order by rated.over_performance desc, rated.player_id asc
limit 15;

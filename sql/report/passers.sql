-- One row per regular passer of one season, team or match, furthest above expectation first.
with totals as (
    select
        team_name,
        player_id,
        attempts,
        over_performance,
        over_performance_se,
        risk
    from player_passing
    where
        $match_id is null
        and list_contains($seasons, concat(competition_id, '/', season_id))
        and team_id = coalesce($team_id, team_id)
    union all
    select
        team_name,
        player_id,
        count(*) as attempts,
        avg(cast(is_complete as integer) - xpass_release) as over_performance,
        sqrt(sum(xpass_release * (1 - xpass_release))) / count(*) as over_performance_se,
        1 - avg(xpass_release) as risk
    from pass_xpass
    where match_id = $match_id and team_id = coalesce($team_id, team_id)
    group by team_id, team_name, player_id
)

select
    totals.*,
    coalesce(players.player_nickname, players.player_name) as name,
    -- With fewer, the top of the list is luck.
    least(max(totals.attempts) over () // 4, 200) as least_attempts
from totals
inner join players on totals.player_id = players.player_id
qualify totals.attempts >= least_attempts
order by totals.over_performance desc, totals.player_id asc
limit 15;

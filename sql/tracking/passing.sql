-- One row per team, and one per player of it, over all tracked matches.
create or replace view _tracking.passing as
with totals as (
    select
        team_id,
        max(team_name) as team_name,
        player_id,
        max(player_name) as player_name,
        count(distinct match_id) as match_count,
        count(*) as attempts,
        count(*) filter (where is_complete) as completed,
        -- A fixed order of addition gives the same digits on any number of threads.
        sum(xpass order by xpass) as expected,
        sum(xpass * (1 - xpass) order by xpass) as variance,
        sum(choice_risk order by choice_risk) / attempts as choice_risk,
        sum(execution_loss order by execution_loss) / attempts as execution_loss,
        avg(cast(chosen_rank = 1 as integer)) as safest_share
    from main.tracked_decisions
    group by grouping sets ((team_id), (team_id, player_id))
)

select
    team_id,
    team_name,
    player_id,
    player_name,
    match_count,
    attempts,
    completed,
    expected,
    over_performance,
    over_performance_se,
    risk,
    choice_risk,
    execution_loss,
    safest_share
from _xpass.rates('totals');

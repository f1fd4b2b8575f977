-- One row for each of the ten players with the most scored passes, in one tracked match or in all.
select
    max(player_name) as player_name,
    max(team_name) as team_name,
    count(*) as attempts,
    count(*) filter (where is_complete) as completed,
    sum(xpass) as expected,
    avg(cast(chosen_rank = 1 as integer)) as safest_share
from tracked_decisions
where match_id = coalesce($match_id, match_id)
group by team_id, player_id
order by attempts desc, team_id asc, player_id asc
limit 10;

-- One row per scored pass of a player in $match_ids, easiest first. By default it is the player with the most.
with scored as (
    select * from pass_xpass
    where
        match_id between list_min($match_ids) and list_max($match_ids)
        and list_contains($match_ids, match_id)
        and team_id = coalesce($team_id, team_id)
        and player_id = coalesce($player_id, player_id)
),

busiest as (
    select player_id from scored
    group by player_id
    order by count(*) desc, player_id asc
    limit 1
)

select
    scored.team_name,
    coalesce(players.player_nickname, players.player_name) as player_name,
    scored.is_complete,
    1 - scored.xpass as difficulty,
    passes.x,
    passes.y,
    passes.end_x,
    passes.end_y
from scored
inner join busiest on scored.player_id = busiest.player_id
inner join players on scored.player_id = players.player_id
inner join passes on scored.match_id = passes.match_id and scored.event_id = passes.event_id
where
    passes.match_id between list_min($match_ids) and list_max($match_ids)
    and passes.x + passes.y + passes.end_x + passes.end_y is not null
order by difficulty, scored.event_id;

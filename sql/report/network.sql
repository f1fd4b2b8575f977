-- One row for each of a team's ten most involved players in the analysed first halves among $match_ids: the mean
-- place of the passes made and received, and how many went to each team-mate.
with played as (
    select event_id from network_passes
    where match_id between list_min($match_ids) and list_max($match_ids) and team_id = $team_id
),

located as (
    select * from passes
    where
        match_id between list_min($match_ids) and list_max($match_ids)
        and list_contains($match_ids, match_id)
        and team_id = $team_id
        and event_id in (select played.event_id from played)
),

touches as (
    select
        unnest([player_id, recipient_id]) as player_id,
        unnest([x, end_x]) as x,
        unnest([y, end_y]) as y
    from located
),

pairs as (
    select
        player_id,
        recipient_id,
        count(*) as pass_count
    from located
    group by player_id, recipient_id
),

shirts as (
    select
        player_id,
        arg_max(coalesce(player_nickname, player_name), match_id) as name,
        arg_max(jersey_number, match_id) as jersey_number
    from lineups
    where list_contains($match_ids, match_id) and team_id = $team_id
    group by player_id
)

select
    touches.player_id,
    coalesce(any_value(shirts.name), any_value(players.player_name)) as name,
    any_value(shirts.jersey_number) as jersey_number,
    count(*) as touch_count,
    avg(touches.x order by touches.x) as x,
    avg(touches.y order by touches.y) as y,
    (
        select list([pairs.recipient_id, pairs.pass_count] order by pairs.recipient_id) from pairs
        where pairs.player_id = touches.player_id
    ) as recipients
from touches
left join shirts on touches.player_id = shirts.player_id
left join players on touches.player_id = players.player_id
group by touches.player_id
having count(touches.x) > 0
order by touch_count desc, touches.player_id asc
limit 10;

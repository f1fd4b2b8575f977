-- One row per scored pass and team-mate in view: the best pass to him that the search found.
create or replace view pass_options as
with best as (
    select
        *,
        bool_or(is_chosen) over (partition by match_id, pass_id, target_id) as is_target
    from _tracking.launches
    qualify row_number() over (partition by match_id, pass_id, target_id order by xpass desc, style asc) = 1
)

select
    best.match_id,
    best.pass_id,
    best.target_id,
    roster.player_name as target_name,
    best.is_target as is_chosen,
    rank() over (partition by best.match_id, best.pass_id order by best.xpass desc) as option_rank,
    best.style,
    best.distance,
    best.launch_angle,
    best.launch_speed,
    best.launch_climb,
    best.meeting_seconds,
    best.meeting_x,
    best.meeting_y,
    best.direction_start,
    best.direction_window,
    best.speed_window,
    best.target_pressure,
    best.block_probability,
    best.xpass
from best
inner join _tracking.roster on best.match_id = roster.match_id and best.target_id = roster.player_id;

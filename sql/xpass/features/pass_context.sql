-- One row per pass, with what the match's earlier passes say. Offsets are from the passer, in the passer's direction.
create or replace view _xpass.pass_context as
with sequenced as (
    select
        *,
        lag(team_id) over of_match = team_id as is_kept,
        lag(x) over of_match as incoming_x,
        lag(y) over of_match as incoming_y,
        lag(height_id) over of_match as incoming_height_id,
        case when lag(period) over of_match = period then seconds - lag(seconds) over of_match end as incoming_seconds,
        -- Corner, free kick, goal kick, kick-off, throw-in.
        seconds - lag(case when sub_type_id in (61, 62, 63, 65, 67) then seconds end ignore nulls)
            over of_match as restart_seconds,
        row_number() over of_team / row_number() over of_match as team_pass_share,
        lag(x, 2) over of_team - x as earlier_pass_dx,
        seconds - lag(seconds, 4) over of_team as four_passes_seconds,
        avg(cast(height_id = 1 as integer)) over (of_team rows between 60 preceding and 1 preceding)
            as team_ground_share,
        -- Whole yards add up the same in any order.
        avg(round(x)) over (of_team rows between 40 preceding and 1 preceding) as team_usual_x,
        avg(round(x)) over (of_player rows between 20 preceding and 1 preceding) as player_usual_x,
        avg(case body_part_id when 40 then 1 when 38 then 0 end)
            over (of_player rows between unbounded preceding and 1 preceding) as right_foot_share
    from _xpass.event_context
    where type_id = 30
    window
        of_match as (partition by match_id order by event_number),
        of_team as (partition by match_id, team_id order by event_number),
        of_player as (partition by match_id, player_id order by event_number)
),

flagged as (
    select
        *,
        pressure_team_id != team_id and pressure_seconds < 5 as is_pressed,
        carry_player_id = player_id and carry_seconds <= incoming_seconds as is_carried
    from sequenced
)

-- Each team's coordinates run toward the goal that it attacks, so an opponent's are turned round.
select
    *,
    case when is_kept then incoming_x else 120 - incoming_x end - x as incoming_dx,
    case when is_kept then incoming_y else 80 - incoming_y end - y as incoming_dy,
    case when is_pressed then 120 - pressure_x - x end as presser_dx,
    case when is_pressed then 80 - pressure_y - y end as presser_dy,
    case when is_carried then x - carry_x end as carry_dx,
    case when is_carried then y - carry_y end as carry_dy,
    case when is_carried then carry_seconds end as held_seconds,
    seconds - last_value(case when is_kept is not true then seconds - coalesce(incoming_seconds, 0) end ignore nulls)
        over (partition by match_id order by event_number) as possession_seconds,
    avg(cast(is_kept as integer))
        over (partition by match_id, team_id order by event_number rows 150 preceding) as team_kept_share
from flagged;

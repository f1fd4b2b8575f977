-- One row per pass or other located event, with what came before it in the period. It reads no outcome.
create or replace view _xpass.event_context as
with located as (
    select
        *,
        microseconds / 1e6 as seconds,
        type_id = 17 as is_pressure,
        type_id = 43 as is_carry,
        -- Anything but a pass, a receipt, a carry or a pressure: the ball was loose or fought for.
        type_id not in (17, 30, 42, 43) as is_contest
    from _data.events
    where x is not null or type_id = 30
)

select
    match_id,
    event_number,
    period,
    seconds,
    type_id,
    team_id,
    player_id,
    position_id,
    sub_type_id,
    body_part_id,
    height_id,
    is_under_pressure,
    x,
    y,
    pass_angle,
    pass_length,
    duration,
    end_x,
    end_y,
    lag(type_id) over in_order as previous_type_id,
    lag(team_id) over in_order = team_id as is_previous_own,
    seconds - lag(seconds) over in_order as previous_seconds,
    seconds - lag(seconds, 5) over in_order as five_events_seconds,
    seconds - lag(case when is_contest then seconds end ignore nulls) over in_order as contest_seconds,
    seconds - lag(case when is_pressure then seconds end ignore nulls) over in_order as pressure_seconds,
    lag(case when is_pressure then team_id end ignore nulls) over in_order as pressure_team_id,
    lag(case when is_pressure then x end ignore nulls) over in_order as pressure_x,
    lag(case when is_pressure then y end ignore nulls) over in_order as pressure_y,
    seconds - lag(case when is_carry then seconds end ignore nulls) over in_order as carry_seconds,
    lag(case when is_carry then player_id end ignore nulls) over in_order as carry_player_id,
    lag(case when is_carry then x end ignore nulls) over in_order as carry_x,
    lag(case when is_carry then y end ignore nulls) over in_order as carry_y
from located
window in_order as (partition by match_id, period order by event_number);

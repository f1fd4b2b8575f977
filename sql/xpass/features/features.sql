-- One row per pass: what the models know. xpass_release knows no column that starts with end_ or flight_.
create or replace view _xpass.features as
with aimed as (
    select
        *,
        -- To 5 degrees: the exact angle of a pass that travelled only a yard would betray its length.
        round(pass_angle / radians(5)) * radians(5) as angle,
        cos(angle) as cos_angle,
        sin(angle) as sin_angle,
        case when y >= 40 then 1 else -1 end as side,
        case body_part_id when 40 then 1 when 38 then -1 end as foot,
        case
            when position_id in (2, 3, 7, 9, 12, 13, 17, 18, 22) then 1
            when position_id in (5, 6, 8, 11, 15, 16, 20, 21, 24) then -1
        end as wing
    from _xpass.pass_context
),

framed as (
    select
        aimed.*,
        aimed.team_id != fixtures.home_team_id as is_away,
        coalesce(seasons.gender, fixtures.home_team_gender) = 'female' as is_female,
        fixtures.data_version < '1.1' as is_old_specification
    from aimed
    left join _data.fixtures on aimed.match_id = fixtures.match_id
    left join _data.seasons
        on fixtures.competition_id = seasons.competition_id and fixtures.season_id = seasons.season_id
)

select
    match_id,
    event_number,
    -- Yamamoto's Table S-III, as far as it is known when the ball is struck.
    x,
    y,
    cos_angle,
    sin_angle,
    height_id,
    is_under_pressure,
    position_id,
    body_part_id,
    sub_type_id as pass_type_id,
    is_away,
    is_female,
    -- Where the pass is played from and toward. `side` makes the two wings alike.
    abs(y - 40) as width,
    sin_angle * side as outward,
    sin_angle * foot as toward_foot,
    sin_angle * wing as toward_wing,
    _xpass.norm(120 - x, 40 - y) as goal_distance,
    ((120 - x) * cos_angle + (40 - y) * sin_angle) / goal_distance as toward_goal,
    (x * cos_angle + (y - 40) * sin_angle) / _xpass.norm(x, y - 40) as from_own_goal,
    least(
        case when cos_angle > 0.01 then (120 - x) / cos_angle when cos_angle < -0.01 then -x / cos_angle end,
        case when sin_angle > 0.01 then (80 - y) / sin_angle when sin_angle < -0.01 then -y / sin_angle end
    ) as room_to_line,
    x + 20 * cos_angle as ahead_x,
    abs(y + 20 * sin_angle - 40) as ahead_width,
    _xpass.norm(120 - ahead_x, ahead_width) as ahead_goal_distance,
    -- What has just happened.
    previous_type_id,
    is_previous_own,
    previous_seconds,
    five_events_seconds,
    contest_seconds,
    restart_seconds,
    possession_seconds,
    four_passes_seconds,
    earlier_pass_dx,
    incoming_height_id,
    incoming_seconds,
    incoming_dx,
    incoming_dy * side as incoming_outward,
    _xpass.norm(incoming_dx, incoming_dy) / (abs(incoming_seconds) + 0.1) as incoming_speed,
    (incoming_dx * cos_angle + incoming_dy * sin_angle) / _xpass.norm(incoming_dx, incoming_dy) as toward_incoming,
    held_seconds,
    _xpass.norm(carry_dx, carry_dy) as carry_length,
    carry_length / (abs(held_seconds) + 0.1) as carry_speed,
    (carry_dx * cos_angle + carry_dy * sin_angle) / carry_length as along_carry,
    (carry_dx * sin_angle - carry_dy * cos_angle) / carry_length * foot as across_carry,
    pressure_seconds,
    presser_dx,
    _xpass.norm(presser_dx, presser_dy) as presser_distance,
    presser_dx * cos_angle + presser_dy * sin_angle as presser_ahead,
    abs(presser_dy * cos_angle - presser_dx * sin_angle) as presser_aside,
    -- How the match has gone so far.
    team_pass_share,
    team_kept_share,
    team_ground_share,
    team_usual_x,
    x - player_usual_x as beyond_usual_x,
    0.5 + foot * (right_foot_share - 0.5) as foot_share,
    is_old_specification,
    -- The rest of Table S-III, and what follows from it.
    end_x,
    end_y,
    pass_length as flight_length,
    duration as flight_seconds,
    end_x - x as flight_dx,
    end_y - y as flight_dy,
    (end_y - y) * side as flight_outward,
    pass_length / (abs(duration) + 0.01) as flight_speed,
    duration - pass_length / 15 as flight_slack,
    pass_length / (abs(room_to_line) + 0.1) as flight_room_share,
    abs(end_y - 40) as end_width,
    least(end_x, 120 - end_x, end_y, 80 - end_y) as end_to_line,
    _xpass.norm(120 - end_x, end_width) as end_goal_distance,
    _xpass.norm(end_x, end_width) as end_own_goal_distance,
    goal_distance - end_goal_distance as flight_gain,
    _xpass.norm(x + incoming_dx - end_x, y + incoming_dy - end_y) as end_to_incoming,
    _xpass.norm(x + presser_dx - end_x, y + presser_dy - end_y) as end_to_presser
from framed;

-- One row per candidate pass, with its scores. Stored numbers are single precision, hence the rounding.
create or replace view _tracking.launches as
select
    candidates.match_id,
    candidates.pass_id,
    candidates.target_id,
    candidates.style,
    candidates.is_chosen,
    round(cast(candidates.distance as double), 2) as distance,
    round(cast(candidates.launch_angle as double), 2) as launch_angle,
    round(cast(candidates.launch_speed as double), 2) as launch_speed,
    round(cast(candidates.launch_climb as double), 2) as launch_climb,
    round(cast(candidates.meeting_seconds as double), 2) as meeting_seconds,
    round(cast(candidates.meeting_x as double), 2) as meeting_x,
    round(cast(candidates.meeting_y as double), 2) as meeting_y,
    round(cast(candidates.direction_start as double), 2) as direction_start,
    round(cast(candidates.direction_window as double), 2) as direction_window,
    round(cast(candidates.speed_window as double), 2) as speed_window,
    round(cast(candidates.passer_pressure as double), 2) as passer_pressure,
    round(cast(candidates.target_pressure as double), 2) as target_pressure,
    scores.block_probability,
    scores.xpass
from _tracking.candidates
left join _tracking.scores
    on
        candidates.match_id = scores.match_id
        and candidates.pass_id = scores.pass_id
        and candidates.target_id = scores.target_id
        and candidates.style = scores.style;

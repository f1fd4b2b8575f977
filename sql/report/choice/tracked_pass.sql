-- One row: a tracked pass worth a picture. If possible it is completed, seen in flight, long, infield and fairly hard.
select
    match_id,
    pass_id
from tracked_passes
where xpass is not null and match_id = coalesce($match_id, match_id)
order by
    is_flight_observed desc,
    coalesce(estimated_target_id = recipient_id, is_complete) desc,
    distance > 20 and direction_window > 0 and abs(meeting_y) < 28 desc,
    abs(xpass - 0.75) asc,
    match_id asc,
    pass_id asc
limit 1;

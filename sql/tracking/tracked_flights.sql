-- One row per tracked pass and frame: the observed ball, from the kick to the next touch or for 4 s.
create or replace view tracked_flights as
select
    match_id,
    pass_id,
    round(cast(seconds as double), 3) as seconds,
    round(cast(x as double), 3) as x,
    round(cast(y as double), 3) as y,
    round(cast(z as double), 3) as z
from _tracking.flights;

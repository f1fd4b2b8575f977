-- One row per event with a 360 frame. Empty unless the warehouse was built with --360.
create or replace view frames_360 as
select
    match_id,
    event_id,
    cast(visible_area as varchar) as visible_area
from _data.frames_360;

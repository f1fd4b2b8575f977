-- One row per player in view in a 360 frame. Empty unless the warehouse was built with --360.
create or replace view frame_players_360 as
select
    seen.match_id,
    frames.event_id,
    seen.x,
    seen.y,
    seen.is_teammate,
    seen.is_actor,
    seen.is_goalkeeper
from _data.frame_players_360 as seen
inner join _data.frames_360 as frames on seen.match_id = frames.match_id and seen.frame_number = frames.frame_number;

-- One row per player in view when a shot is taken, the shooter aside.
create or replace view shot_freeze_frames as
select
    frames.match_id,
    events.event_id,
    frames.player_id,
    player_names.player_name,
    frames.position_id,
    frames.position_name,
    frames.is_teammate,
    frames.x,
    frames.y
from _data.shot_freeze_frames as frames
inner join _data.events on frames.match_id = events.match_id and frames.event_number = events.event_number
left join _data.player_names on frames.player_id = player_names.player_id;

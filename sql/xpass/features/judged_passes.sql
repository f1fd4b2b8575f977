-- One row per pass whose outcome says how well it was played.
create or replace view _xpass.judged_passes as
select
    events.match_id,
    events.event_number,
    events.event_id,
    events.team_id,
    events.player_id,
    events.outcome_id is null as is_complete,
    outfield.event_number is not null as is_first_half_outfield
from _data.events
left join _networks.outfield_passes as outfield
    on events.match_id = outfield.match_id and events.event_number = outfield.event_number
where
    events.type_id = 30  -- Pass
    and coalesce(events.outcome_id, 0) not in (74, 77);  -- Injury Clearance, Unknown

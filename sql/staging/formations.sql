-- One row per player in a Starting XI or Tactical Shift event, with the event's team and time.
create or replace view _data.formations as
select
    tactics.*,
    events.event_id,
    events.team_id,
    events.period,
    events.minute,
    events.type_id = 35 as is_starting_eleven,
    tactics.position_id = 1 as is_goalkeeper
from _data.tactics
inner join _data.events on tactics.match_id = events.match_id and tactics.event_number = events.event_number;

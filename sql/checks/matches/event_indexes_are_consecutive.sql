-- Warning: a match's event indexes run without gaps or repeats.
select
    match_id,
    count(*) || ' events with indexes from ' || min(event_index) || ' to ' || max(event_index) as detail
from _data.events
group by match_id
having bool_or(event_index != event_number + 1);

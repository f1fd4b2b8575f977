-- Invariant: no two events of a match share an id.
select
    match_id,
    'event ' || event_id as detail
from _data.events
group by match_id, event_id
having count(*) > 1;

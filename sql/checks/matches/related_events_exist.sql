-- Warning: a related event is in the same match.
select
    match_id,
    'event ' || unmatched_id as detail
from _data.related_events
where related_number is null;

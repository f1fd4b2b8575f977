-- Invariant: a loaded match has events.
with counted as (
    select distinct match_id from _data.events
)

select
    files.match_id,
    'no events' as detail
from _data.files
left join counted on files.match_id = counted.match_id
where files.part = 'events' and counted.match_id is null;

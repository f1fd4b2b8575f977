-- Invariant: every team, player and code in the events has a name.
select
    seen.match_id,
    seen.kind || ' ' || seen.id as detail
from _data.event_names as seen
left join _data.names on seen.kind = names.kind and seen.id = names.id
where names.id is null;

-- One row per link from an event to a related one, such as from a pass to its receipt.
create or replace view related_events as
select
    links.match_id,
    events.event_id,
    types.name as type_name,
    coalesce(related.event_id, links.unmatched_id) as related_event_id,
    related_types.name as related_type_name
from _data.related_events as links
inner join _data.events on links.match_id = events.match_id and links.event_number = events.event_number
left join _data.events as related on links.match_id = related.match_id and links.related_number = related.event_number
left join _data.names_of('type') as types on events.type_id = types.id
left join _data.names_of('type') as related_types on related.type_id = related_types.id;

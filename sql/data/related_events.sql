-- One row per link from an event to another. unmatched_id is set when the match has no such event.
create table if not exists _data.related_events (
    match_id integer not null,
    event_number integer not null,
    related_number integer,
    unmatched_id varchar
);

-- One row per team or player in a match's events, as spelled there.
create table if not exists _data.event_names (
    match_id integer not null,
    kind varchar not null,
    id integer not null,
    name varchar
);

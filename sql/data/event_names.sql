-- One row per id in a match's events (of a team, player, type, outcome and so on), as spelled there.
create table if not exists _data.event_names (
    match_id integer not null,
    kind varchar not null,
    id integer not null,
    name varchar
);

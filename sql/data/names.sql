-- One row per id, with the one spelling used everywhere.
create table if not exists _data.names (
    kind varchar not null,
    id integer not null,
    name varchar not null
);

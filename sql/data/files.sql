-- One row per loaded file of a match. The stamp tells whether to read it again, the digest whether it changed.
create table if not exists _data.files (
    match_id integer not null,
    part varchar not null,
    source varchar not null,
    stamp varchar not null,
    digest varchar not null
);

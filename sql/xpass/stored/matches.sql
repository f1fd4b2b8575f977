-- One row per scored match, with the fold whose models scored it.
create table if not exists _xpass.matches (
    match_id integer not null,
    fold integer not null,
    is_test boolean not null
);

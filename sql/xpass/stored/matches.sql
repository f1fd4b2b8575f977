-- One row per scored match, with the fold whose models scored it, or NULL for the mean of all.
create table if not exists _xpass.matches (
    match_id integer not null,
    fold integer,
    is_test boolean not null
);

-- One row per fold and match that the fold's models were trained on.
create table if not exists _xpass.training_matches (
    fold integer not null,
    match_id integer not null
);

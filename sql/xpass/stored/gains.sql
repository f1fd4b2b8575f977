-- One row per model, fold and feature: its share of what the trees' splits gained.
create table if not exists _xpass.gains (
    model_name varchar not null,
    fold integer not null,
    feature varchar not null,
    gain_share double not null
);

-- One row per network and seed: its mean difficulty by a model that differs only in the seed.
create table if not exists _xpass.refits (
    match_id integer not null,
    team_id integer not null,
    seed integer not null,
    mean_difficulty double not null
);

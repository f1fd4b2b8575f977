-- One row per analysed network whose passes are scored: 1 − xpass, averaged over its completed passes.
create table if not exists _xpass.network_difficulty (
    match_id integer not null,
    team_id integer not null,
    mean_difficulty double not null,
    balanced_difficulty double not null,
    difficulty_se double
);

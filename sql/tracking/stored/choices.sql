-- One row per scored pass: its options summed up, so that the tables of players and teams need not rank them all.
create table if not exists _tracking.choices (
    match_id varchar not null,
    pass_id varchar not null,
    option_count bigint not null,
    chosen_rank bigint not null,
    chosen_xpass double not null,
    safest_xpass double not null,
    safest_target_id varchar not null
);

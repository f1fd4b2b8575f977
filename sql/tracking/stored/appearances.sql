-- One row per player and period in which he was seen.
create table if not exists _tracking.appearances (
    match_id varchar not null,
    period integer not null,
    player_id varchar not null,
    attack_direction integer not null
);

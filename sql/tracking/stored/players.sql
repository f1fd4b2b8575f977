-- One row per listed player of a tracked match.
create table if not exists _tracking.players (
    match_id varchar not null,
    team_id varchar not null,
    team_name varchar,
    player_id varchar not null,
    player_name varchar,
    is_goalkeeper boolean not null
);

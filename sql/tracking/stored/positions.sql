-- One row per kick and player in view.
create table if not exists _tracking.positions (
    match_id varchar not null,
    pass_id varchar not null,
    player_id varchar not null,
    x real not null,
    y real not null,
    vx real not null,
    vy real not null
);

-- One row per frame of the ball from a kick to the next touch.
create table if not exists _tracking.flights (
    match_id varchar not null,
    pass_id varchar not null,
    seconds real not null,
    x real not null,
    y real not null,
    z real
);

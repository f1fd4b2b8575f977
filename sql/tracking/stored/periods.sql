-- One row per period with any frame. Tracked seconds leave out the gaps between frames.
create table if not exists _tracking.periods (
    match_id varchar not null,
    period integer not null,
    frame_count integer not null,
    start_seconds double not null,
    end_seconds double not null,
    tracked_seconds double not null,
    frame_rate double,
    has_ball_height boolean not null
);

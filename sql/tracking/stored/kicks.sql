-- One row per pass whose kick is in the tracking.
create table if not exists _tracking.kicks (
    match_id varchar not null,
    pass_id varchar not null,
    kick_frame bigint not null,
    kick_seconds double not null,
    kick_x double,
    kick_y double,
    sync_confidence double,
    is_in_view boolean not null,
    is_flight_observed boolean not null,
    is_blocked boolean,
    estimated_target_id varchar,
    target_confidence double,
    first_to_reach_id varchar,
    nearest_to_line_id varchar
);

-- One row per pass of the input, as given.
create table if not exists _tracking.events (
    match_id varchar not null,
    pass_id varchar not null,
    pass_index integer not null,
    period integer not null,
    seconds double not null,
    frame bigint,
    player_id varchar not null,
    recipient_id varchar,
    target_id varchar,
    is_complete boolean not null,
    kind varchar,
    is_high boolean,
    length_class varchar
);

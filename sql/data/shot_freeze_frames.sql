-- One row per player in view at a shot.
create table if not exists _data.shot_freeze_frames (
    match_id integer not null,
    event_number integer not null,
    player_id integer not null,
    position_id integer,
    position_name varchar,
    is_teammate boolean,
    x double,
    y double
);

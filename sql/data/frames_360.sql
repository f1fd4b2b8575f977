-- One row per 360 frame.
create table if not exists _data.frames_360 (
    match_id integer not null,
    frame_number integer not null,
    event_id varchar not null,
    visible_area double[]
);

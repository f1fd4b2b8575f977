-- One row per player in a 360 frame.
create table if not exists _data.frame_players_360 (
    match_id integer not null,
    frame_number integer not null,
    x double not null,
    y double not null,
    is_teammate boolean,
    is_actor boolean,
    is_goalkeeper boolean
);

-- One row per player in a Starting XI or Tactical Shift event.
create table if not exists _data.tactics (
    match_id integer not null,
    event_number integer not null,
    formation varchar,
    player_id integer not null,
    position_id integer,
    position_name varchar,
    jersey_number integer
);

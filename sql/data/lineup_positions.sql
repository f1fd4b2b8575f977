-- One row per spell of a player in a position.
create table if not exists _data.lineup_positions (
    match_id integer not null,
    team_id integer not null,
    player_id integer not null,
    position_id integer,
    position_name varchar,
    from_period integer,
    from_clock varchar,
    to_period integer,
    to_clock varchar,
    start_reason varchar,
    end_reason varchar
);

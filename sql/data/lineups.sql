-- One row per player in a team's squad for a match.
create table if not exists _data.lineups (
    match_id integer not null,
    team_id integer not null,
    team_name varchar,
    player_id integer not null,
    player_name varchar,
    player_nickname varchar,
    jersey_number integer,
    country_id integer,
    country_name varchar
);

-- One row per card in a lineups file.
create table if not exists _data.lineup_cards (
    match_id integer not null,
    team_id integer not null,
    player_id integer not null,
    period integer,
    clock varchar,
    card_name varchar,
    reason varchar
);

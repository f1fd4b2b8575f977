-- The rows of _xpass.totalling, stored so that reading them scans no passes.
create table if not exists _xpass.passers (
    competition_id integer,
    season_id integer,
    team_id integer not null,
    player_id integer,
    is_team boolean not null,
    match_count integer not null,
    attempts integer not null,
    completed integer not null,
    expected double not null,
    variance double not null,
    risky_count integer not null,
    safe_count integer not null
);

-- One row per file that was asked for and is missing, unlisted or unusable, as of the last build that looked.
create table if not exists load_problems (
    path varchar not null,
    problem varchar not null,
    is_error boolean not null,
    match_id integer,
    competition_id integer,
    season_id integer,
    source varchar not null
);

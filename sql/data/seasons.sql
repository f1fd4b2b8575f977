-- One row per season with a listed match.
create table if not exists _data.seasons (
    competition_id integer not null,
    season_id integer not null,
    competition_name varchar,
    season_name varchar,
    country_name varchar,
    gender varchar,
    is_youth boolean,
    is_international boolean
);

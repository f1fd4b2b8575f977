-- One row per manager of a team in a listed match.
create table if not exists _data.managers (
    match_id integer not null,
    team_id integer not null,
    manager_id integer,
    manager_name varchar,
    manager_country_id integer,
    manager_country_name varchar,
    manager_nickname varchar,
    birth_date varchar
);

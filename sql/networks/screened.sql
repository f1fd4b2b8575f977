-- The rows of _networks.screening, stored as each match is loaded so that reading them scans no events.
create table if not exists _networks.screened (
    match_id integer not null,
    team_id integer not null,
    reason varchar,
    formation varchar,
    goal_count integer not null,
    has_red_card boolean not null,
    attempted integer,
    completed integer
);

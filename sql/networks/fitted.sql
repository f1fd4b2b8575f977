-- The rows of _networks.fitting, stored as each match is loaded so that reading them scans no events.
create table if not exists _networks.fitted (
    match_id integer not null,
    team_id integer not null,
    pass_count integer not null,
    distinct_edges integer not null,
    v double,
    alpha_var double
);

-- One row per season whose estimates are complete: whether its teams differ, and whether the order of passes matters.
create table if not exists _estimates.leagues (
    competition_id integer,
    season_id integer,
    teams_statistic double,
    teams_p_value double,
    order_p_value double
);

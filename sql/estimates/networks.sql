-- One row per analysed network: the estimates that need more than SQL.
create table if not exists _estimates.networks (
    match_id integer not null,
    team_id integer not null,
    alpha_var_se double,
    alpha_m double,
    alpha_mle double,
    alpha_low double,
    alpha_high double,
    shuffled_alpha double,
    order_p_value double
);

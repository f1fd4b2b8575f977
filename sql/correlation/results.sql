-- One row per season, estimator and measure: Spearman's ρ as observed and as corrected by SIMEX.
create table if not exists _correlation.results (
    competition_id integer,
    season_id integer,
    estimator varchar not null,
    measure varchar not null,
    network_count integer not null,
    rho double,
    rho_low double,
    rho_high double,
    simex_rho double,
    simex_low double,
    simex_high double,
    draws integer not null,
    resamples integer not null,
    seed bigint not null
);

-- One row per row of _correlation.results and ζ.
create table if not exists _correlation.curves (
    competition_id integer,
    season_id integer,
    estimator varchar not null,
    measure varchar not null,
    zeta double not null,
    rho double,
    fitted_rho double
);

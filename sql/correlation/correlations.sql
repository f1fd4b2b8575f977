-- One row per season with at least 20 networks, estimator and measure: Yamamoto's Table 2.
create or replace view correlations as
select
    results.competition_id,
    seasons.competition_name,
    results.season_id,
    seasons.season_name,
    results.estimator,
    results.measure,
    results.network_count,
    results.rho,
    results.rho_low,
    results.rho_high,
    results.simex_rho,
    results.simex_low,
    results.simex_high,
    results.draws,
    results.resamples,
    results.seed
from _correlation.results
left join _data.seasons on results.competition_id = seasons.competition_id and results.season_id = seasons.season_id;

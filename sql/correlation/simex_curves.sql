-- One row per row of correlations and ζ from −1 to 2: Yamamoto's Fig. S-5.
create or replace view simex_curves as
select
    curves.competition_id,
    seasons.competition_name,
    curves.season_id,
    seasons.season_name,
    curves.estimator,
    curves.measure,
    curves.zeta,
    curves.rho,
    curves.fitted_rho
from _correlation.curves
left join _data.seasons on curves.competition_id = seasons.competition_id and curves.season_id = seasons.season_id;

-- Invariant: correlations and their limits are from −1 to 1, with the lower limit first.
select
    cast(null as integer) as match_id,
    concat(competition_id, '/', season_id, ' ', estimator, ' with ', measure) as detail
from _correlation.results
where
    greatest(abs(rho), abs(rho_low), abs(rho_high), abs(simex_rho), abs(simex_low), abs(simex_high)) > 1
    or rho_low > rho_high
    or simex_low > simex_high;

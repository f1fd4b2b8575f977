-- One row per season and measure: its correlation with the paper's α, and in how many of the chosen seasons that
-- measure's interval lies above and below zero.
select
    *,
    concat(competition_id, '/', season_id) as season,
    count(*) over measures as season_count,
    count(*) filter (where rho_low > 0) over measures as rising_count,
    count(*) filter (where rho_high < 0) over measures as falling_count
from correlations
where
    list_contains($seasons, season)
    and estimator = 'alpha_var'
    and measure in ('pass_accuracy', 'mean_difficulty')
    and rho is not null
window measures as (partition by measure)
order by competition_name asc, season_name asc, measure desc;

-- One row per season and bin of $width: the probability density of $column over its networks.
with measured as (
    select
        concat(competition_id, '/', season_id) as season,
        floor(case $column
            when 'alpha' then alpha_var
            when 'alpha_variation' then alpha_var_se / nullif(abs(alpha_var), 0)
            when 'difficulty_variation' then difficulty_se / nullif(mean_difficulty, 0)
        end / $width) as bin
    from match_alpha
    where list_contains($seasons, season) and bin is not null
),

-- Empty bins count, and a few far outliers do not stretch the axis.
bins as (
    select
        unnest(generate_series(
            cast(quantile_disc(bin, 0.002) - 1 as bigint),
            cast(least(quantile_disc(bin, 0.995) + 1, median(bin) + 20) as bigint)
        )) as bin
    from measured
)

select
    measured.season,
    (bins.bin + 0.5) * $width as centre,
    count(*) filter (where measured.bin = bins.bin) / count(*) / $width as density
from measured
cross join bins
group by measured.season, bins.bin
order by centre;

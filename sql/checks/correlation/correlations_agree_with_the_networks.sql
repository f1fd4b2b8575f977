-- Invariant: each stored ρ is the Spearman correlation of the season's networks as they are now.
with pairs as (
    select
        results.rowid as result_id,
        case results.estimator when 'alpha_var' then networks.alpha_var else networks.alpha_mle end as alpha,
        case results.measure
            when 'pass_accuracy' then networks.pass_accuracy
            when 'mean_difficulty' then networks.mean_difficulty
            when 'balanced_difficulty' then networks.balanced_difficulty
        end as measured
    from _correlation.results
    inner join match_alpha as networks
        on
            results.competition_id is not distinct from networks.competition_id
            and results.season_id is not distinct from networks.season_id
),

-- A value's rank from below minus its rank from above is twice its mid-rank, less a constant.
ranked as (
    select
        result_id,
        rank() over (partition by result_id order by alpha asc)
        - rank() over (partition by result_id order by alpha desc) as alpha_rank,
        rank() over (partition by result_id order by measured asc)
        - rank() over (partition by result_id order by measured desc) as measured_rank
    from pairs
    where alpha is not null and measured is not null
),

recomputed as (
    select
        result_id,
        count(*) as network_count,
        corr(alpha_rank, measured_rank) as rho
    from ranked
    group by result_id
)

select
    cast(null as integer) as match_id,
    concat(results.competition_id, '/', results.season_id, ' ', results.estimator, ' with ', results.measure) as detail
from _correlation.results
left join recomputed on results.rowid = recomputed.result_id
where results.network_count is distinct from recomputed.network_count or abs(results.rho - recomputed.rho) > 1e-9;

-- One row per model, judged on passes that it was not trained on (Anzer and Bauer, Tables 3 and 4).
create or replace view tracked_model_scores as
with tied as (
    select
        model,
        probability,
        count(*) filter (where outcome) as hits,
        count(*) filter (where not outcome) as misses
    from _tracking.predictions
    group by model, probability
),

-- DeLong's placements: the share of misses that a hit outranks, and of hits that outrank a miss. A tie counts half.
placed as (
    select
        *,
        (sum(misses) over so_far - misses / 2) / nullif(sum(misses) over whole, 0) as hit_place,
        1 - (sum(hits) over so_far - hits / 2) / nullif(sum(hits) over whole, 0) as miss_place
    from tied
    window so_far as (partition by model order by probability rows unbounded preceding), whole as (partition by model)
),

summed as (
    select
        model,
        cast(sum(hits) as bigint) as hits,
        cast(sum(misses) as bigint) as misses,
        sum(hits * hit_place order by probability) / nullif(sum(hits), 0) as auc,
        sum(hits * hit_place ** 2 order by probability) / nullif(sum(hits), 0) as hit_square,
        sum(misses * miss_place ** 2 order by probability) / nullif(sum(misses), 0) as miss_square,
        sum(hits * (1 - probability) ** 2 + misses * probability ** 2 order by probability) / sum(hits + misses) as mse,
        sum((hits + misses) * probability order by probability) / sum(hits + misses) as mean_probability
    from placed
    group by model
),

-- The interval is symmetric in log odds, which keeps it between 0 and 1.
spread as (
    select
        *,
        case
            when model != 'constant' and least(hits, misses) > 1 and auc > 0 and auc < 1
                then exp(
                    1.96 / (auc * (1 - auc))
                    * sqrt(greatest((hit_square - auc ** 2) / (hits - 1) + (miss_square - auc ** 2) / (misses - 1), 0))
                )
        end as odds_factor
    from summed
)

select
    model,
    hits + misses as pass_count,
    hits / (hits + misses) as observed_share,
    mean_probability,
    -- A constant ranks nothing, although it differs a little from fold to fold.
    case when model = 'constant' and auc is not null then 0.5 else auc end as auc,
    auc / (auc + (1 - auc) * odds_factor) as auc_low,
    auc / (auc + (1 - auc) / odds_factor) as auc_high,
    mse,
    1 - mse * (hits + misses) ** 2 / nullif(hits * misses, 0) as brier_skill
from spread;

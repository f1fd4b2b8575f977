-- One row per model, sample and decile of the probability: the sums that every score is made of.
create or replace view _xpass.grading as
with ranked as (
    select
        *,
        sum(failed) over upward - failed as failed_below,
        (sum(completed + failed) over upward - (completed + failed) / 2)
        / sum(completed + failed) over of_sample as quantile
    from _xpass.levels
    window
        of_sample as (partition by model_name, scope, competition_id, season_id, subset),
        upward as (of_sample order by probability)
),

judged as (
    select
        ranked.*,
        -- Decimals add up the same in any order.
        cast(-ranked.completed * ln(ranked.probability) - ranked.failed * ln(1 - ranked.probability) as decimal(18, 8))
            as log_loss,
        ranked.probability * (1 + balance.failure_odds) >= 1 as is_above_average
    from ranked
    cross join _xpass.balance
)

select
    model_name,
    scope,
    competition_id,
    season_id,
    subset,
    1 + floor(10 * quantile) as decile,
    team_match_count,
    sum(completed) as completed,
    sum(failed) as failed,
    sum((completed + failed) * probability) as expected,
    sum(log_loss) as log_loss_sum,
    sum(completed * (1 - probability) * (1 - probability) + failed * probability * probability) as squared_error_sum,
    -- Pairs of a completed and a failed pass that the model ranks rightly. A tie is half right.
    sum(completed * (2 * failed_below + failed)) / 2 as ordered_pairs,
    sum(case when probability >= 0.5 then completed else 0 end) as completed_from_half,
    sum(case when probability >= 0.5 then failed else 0 end) as failed_from_half,
    sum(case when is_above_average then completed else 0 end) as completed_from_average,
    sum(case when is_above_average then failed else 0 end) as failed_from_average
from judged
group by all;

-- One row per model and sample of passes: how well it predicts passes of matches that it was not trained on.
create or replace view xpass_scores as
select
    model_name,
    scope,
    competition_id,
    competition_name,
    season_id,
    season_name,
    subset,
    cast(sum(completed + failed) as bigint) as pass_count,
    sum(completed) / pass_count as completion_rate,
    sum(ordered_pairs) / nullif(sum(completed) * sum(failed), 0) as auc,
    sum(log_loss_sum order by decile) / pass_count as log_loss,
    sum(squared_error_sum order by decile) / pass_count as brier_score,
    sum(abs(expected - completed) order by decile) / pass_count as calibration_error,
    sum(completed_from_half + failed - failed_from_half) / pass_count as accuracy,
    2 * sum(completed_from_half) / nullif(sum(completed + completed_from_half + failed_from_half), 0) as f1
from _xpass.named_deciles
group by model_name, scope, competition_id, competition_name, season_id, season_name, subset;

-- One row per model, sample of passes and weighting: the confusion matrix per team and match (Yamamoto, Table S-IV).
create or replace view xpass_confusion as
with called as (
    select
        named_deciles.*,
        weightings.weighting,
        weightings.weighting = 'balanced' as is_balanced,
        case when is_balanced then named_deciles.completed_from_average else named_deciles.completed_from_half end
            as right_calls,
        case when is_balanced then named_deciles.failed_from_average else named_deciles.failed_from_half end
            as wrong_calls
    from _xpass.named_deciles
    cross join (values ('calibrated'), ('balanced')) as weightings (weighting)
)

select
    model_name,
    scope,
    competition_id,
    competition_name,
    season_id,
    season_name,
    subset,
    weighting,
    sum(right_calls) / max(team_match_count) as true_positives,
    sum(completed - right_calls) / max(team_match_count) as false_negatives,
    sum(wrong_calls) / max(team_match_count) as false_positives,
    sum(failed - wrong_calls) / max(team_match_count) as true_negatives,
    sum(right_calls + failed - wrong_calls) / sum(completed + failed) as accuracy,
    sum(right_calls) / nullif(sum(right_calls + wrong_calls), 0) as precision,
    sum(right_calls) / nullif(sum(completed), 0) as recall,
    2 * sum(right_calls) / nullif(sum(completed + right_calls + wrong_calls), 0) as f1
from called
group by all;

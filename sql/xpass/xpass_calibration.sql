-- One row per model, sample of passes and tenth of them by probability: what was expected beside what happened.
create or replace view xpass_calibration as
select
    model_name,
    scope,
    competition_id,
    competition_name,
    season_id,
    season_name,
    subset,
    decile,
    completed + failed as pass_count,
    expected / pass_count as mean_xpass,
    completed / pass_count as completion_rate
from _xpass.named_deciles;

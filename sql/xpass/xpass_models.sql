-- One row per kept model: there is one for each name and fold.
create or replace view xpass_models as
with counts as (
    select
        fold,
        count(*) as match_count
    from _xpass.training_matches
    group by fold
)

select
    models.model_name,
    models.fold,
    counts.match_count,
    models.pass_count,
    models.settings
from _xpass.models
inner join counts on models.fold = counts.fold;

-- One row per model and feature: how much the model leans on it.
create or replace view xpass_importance as
select
    model_name,
    feature,
    avg(gain_share order by fold) as gain_share
from _xpass.gains
group by all;

-- Warning: both models rank completed passes above failed ones better than chance does.
select
    cast(null as integer) as match_id,
    concat(model_name, ' has AUC ', round(auc, 3)) as detail
from main.xpass_scores
where scope = 'all' and subset = 'all passes' and auc < 0.55;

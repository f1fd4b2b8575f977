-- One row for each of the $count features that matter most to either model, with its share in both.
select
    feature,
    max(gain_share) filter (where model_name = 'xpass') as xpass,
    max(gain_share) filter (where model_name = 'xpass_release') as xpass_release
from xpass_importance
group by feature
order by max(gain_share) desc, feature asc
limit $count;

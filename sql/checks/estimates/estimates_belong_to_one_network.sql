-- Invariant: each stored estimate belongs to one analysed network.
select
    estimates.match_id,
    'team ' || estimates.team_id as detail
from _estimates.networks as estimates
left join _networks.fitted on estimates.match_id = fitted.match_id and estimates.team_id = fitted.team_id
group by estimates.match_id, estimates.team_id
having count(fitted.match_id) != 1;

-- Warning: each team starts with eleven players, one of them in goal.
select
    match_id,
    'team ' || team_id as detail
from _networks.screened
where reason = 'no starting eleven';

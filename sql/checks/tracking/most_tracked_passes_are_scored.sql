-- Warning: at least four in five of a tracked match's passes, throw-ins aside, have an xPass.
select
    match_id,
    count(xpass) || ' of ' || count(*) || ' scored; mostly, ' || mode(reason order by reason) as detail
from main.tracked_passes
where kind is distinct from 'throw_in'
group by match_id
having count(xpass) < 0.8 * count(*);

-- Invariant: no two tracked passes of a match share an id.
select
    match_id,
    'pass ' || pass_id as detail
from main.tracked_passes
group by match_id, pass_id
having count(*) > 1;

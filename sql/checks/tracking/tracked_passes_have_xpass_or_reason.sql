-- Invariant: a tracked pass has an xPass or the reason for none, and never both.
select
    match_id,
    'pass ' || pass_id as detail
from main.tracked_passes
where (xpass is null) = (reason is null);

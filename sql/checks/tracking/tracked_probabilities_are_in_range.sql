-- Invariant: for every tracked pass and option, xPass and the chance of a block are from 0 to 1, as is their sum.
select
    match_id,
    'pass ' || pass_id as detail
from _tracking.scores
where not (xpass >= 0 and block_probability >= 0 and xpass + block_probability <= 1 + 1e-9);

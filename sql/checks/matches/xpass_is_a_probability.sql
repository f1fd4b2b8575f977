-- Invariant: xpass and xpass_release lie strictly between 0 and 1.
select
    match_id,
    'pass ' || event_id as detail
from _xpass.passes
where least(xpass, xpass_release) <= 0 or greatest(xpass, xpass_release) >= 1;

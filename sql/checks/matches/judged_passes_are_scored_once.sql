-- Invariant: in a scored match, each judged pass has one score, and no other pass has any.
with counted as (
    select
        match_id,
        event_id,
        1 as surplus
    from _xpass.passes
    union all
    select
        match_id,
        event_id,
        -1 as surplus
    from _xpass.judged_passes
    where match_id in (select matches.match_id from _xpass.matches)
)

select
    match_id,
    'pass ' || event_id as detail
from counted
group by match_id, event_id
having sum(surplus) != 0;

-- One row per scored pass, in order of play: its features and what became of it.
select
    candidates.*,
    events.is_complete,
    coalesce(kicks.is_blocked, false) as is_blocked
from _tracking.candidates
inner join _tracking.events on candidates.match_id = events.match_id and candidates.pass_id = events.pass_id
inner join _tracking.kicks on candidates.match_id = kicks.match_id and candidates.pass_id = kicks.pass_id
where candidates.is_chosen
order by events.match_id, events.pass_index;

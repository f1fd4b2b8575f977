-- Invariant: synchronised kicks are in the order of their events.
select
    events.match_id,
    'pass ' || events.pass_id as detail
from _tracking.events
inner join _tracking.kicks on events.match_id = kicks.match_id and events.pass_id = kicks.pass_id
where events.frame is null
qualify
    kicks.kick_frame
    <= lag(kicks.kick_frame) over (partition by events.match_id, events.period order by events.pass_index);

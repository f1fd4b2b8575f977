-- Warning: a kick frame that the source gives is within 10 s of its event's time.
select
    events.match_id,
    'pass ' || events.pass_id || ', frame ' || events.frame as detail
from _tracking.events
inner join _tracking.kicks on events.match_id = kicks.match_id and events.pass_id = kicks.pass_id
where events.frame is not null and abs(kicks.kick_seconds - events.seconds) > 10;

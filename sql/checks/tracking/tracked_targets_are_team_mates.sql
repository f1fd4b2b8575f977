-- Invariant: every target and option of a tracked pass is a team-mate of the passer.
select
    candidates.match_id,
    'pass ' || candidates.pass_id as detail
from _tracking.candidates
left join _tracking.events on candidates.match_id = events.match_id and candidates.pass_id = events.pass_id
left join _tracking.players as passers on events.match_id = passers.match_id and events.player_id = passers.player_id
left join _tracking.players as targets
    on candidates.match_id = targets.match_id and candidates.target_id = targets.player_id
where not coalesce(passers.team_id = targets.team_id and passers.player_id != targets.player_id, false);

-- One row per pass with tracking data. One that could not be scored has a reason and no xpass.
create or replace view tracked_passes as
select
    events.match_id,
    events.pass_id,
    events.pass_index,
    events.period,
    events.seconds,
    passers.team_id,
    passers.team_name,
    events.player_id,
    passers.player_name,
    events.recipient_id,
    recipients.player_name as recipient_name,
    events.is_complete,
    events.kind,
    events.is_high,
    events.length_class,
    kicks.kick_frame,
    kicks.kick_seconds,
    kicks.kick_x,
    kicks.kick_y,
    kicks.sync_confidence,
    appearances.attack_direction,
    kicks.is_flight_observed,
    kicks.is_blocked,
    kicks.estimated_target_id,
    estimates.player_name as estimated_target_name,
    kicks.target_confidence,
    launches.target_id,
    targets.player_name as target_name,
    launches.distance,
    launches.launch_angle,
    launches.launch_speed,
    launches.launch_climb,
    launches.meeting_seconds,
    launches.meeting_x,
    launches.meeting_y,
    launches.direction_start,
    launches.direction_window,
    launches.speed_window,
    launches.passer_pressure,
    launches.target_pressure,
    launches.block_probability,
    launches.xpass,
    launches.xpass / (1 - launches.block_probability) as xpass_unblocked,
    scorings.scored_by,
    scorings.fold,
    scorings.training_count,
    scorings.is_blocking_learned,
    case
        when launches.pass_id is not null then null
        when events.kind = 'throw_in' then 'throw-ins are not scored'
        when kicks.pass_id is null and events.frame is not null then 'the given frame is not in the tracking'
        when
            kicks.pass_id is null
            and not coalesce(events.seconds between periods.start_seconds and periods.end_seconds, false)
            then 'there is no tracking at that time'
        when kicks.pass_id is null then 'no kick by the passer was found near that time'
        when not kicks.is_in_view then 'the passer, all team-mates or all opponents are out of view'
        when events.target_id is null then 'the ball is not tracked after the kick, and no target is given'
        else 'the target is out of view'
    end as reason
from _tracking.events
inner join _tracking.roster as passers on events.match_id = passers.match_id and events.player_id = passers.player_id
left join _tracking.periods on events.match_id = periods.match_id and events.period = periods.period
left join _tracking.appearances
    on
        events.match_id = appearances.match_id
        and events.period = appearances.period
        and events.player_id = appearances.player_id
left join _tracking.kicks on events.match_id = kicks.match_id and events.pass_id = kicks.pass_id
left join _tracking.launches
    on events.match_id = launches.match_id and events.pass_id = launches.pass_id and launches.is_chosen
left join _tracking.scorings on events.match_id = scorings.match_id and events.pass_id = scorings.pass_id
left join _tracking.roster as recipients
    on events.match_id = recipients.match_id and events.recipient_id = recipients.player_id
left join _tracking.roster as estimates
    on events.match_id = estimates.match_id and kicks.estimated_target_id = estimates.player_id
left join _tracking.roster as targets on events.match_id = targets.match_id and launches.target_id = targets.player_id;

-- One row per first-half pass neither made by nor aimed at the starting goalkeeper. Set pieces count.
create or replace view _networks.outfield_passes as
select
    events.match_id,
    events.team_id,
    events.event_number,
    events.event_id,
    events.microseconds / 1e6 as period_seconds,
    events.player_id,
    events.recipient_id,
    events.outcome_id is null as is_complete,
    coalesce(
        events.player_id != events.recipient_id
        and list_contains(elevens.player_ids, events.player_id)
        and list_contains(elevens.player_ids, events.recipient_id),
        false
    ) as is_between_starters
from _data.events
inner join _networks.elevens on events.match_id = elevens.match_id and events.team_id = elevens.team_id
where
    events.type_id = 30  -- Pass
    and events.period = 1
    and events.player_id is distinct from elevens.goalkeeper_id
    and events.recipient_id is distinct from elevens.goalkeeper_id;

-- One row per event that shows who keeps a team's goal.
create or replace view _data.goalkeeper_sightings as
select
    match_id,
    team_id,
    event_number,
    period,
    minute,
    coalesce(replacement_id, player_id) as player_id
from _data.events
-- Bad Behaviour (24) may be that of a goalkeeper on the bench.
where position_id = 1 and player_id is not null and type_id != 24
union all
select
    match_id,
    team_id,
    event_number,
    period,
    minute,
    player_id
from _data.formations
where is_goalkeeper;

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
-- A card may be shown to a goalkeeper on the bench.
where position_id = 1 and player_id is not null and type_name != 'Bad Behaviour'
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

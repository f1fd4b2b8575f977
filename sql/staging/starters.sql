-- One row per player in a team's first Starting XI event.
create or replace view _data.starters as
select
    match_id,
    team_id,
    player_id,
    formation,
    is_goalkeeper
from _data.formations
where is_starting_eleven
qualify event_number = min(event_number) over (partition by match_id, team_id);

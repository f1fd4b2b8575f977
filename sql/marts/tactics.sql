-- One row per player in a Starting XI or Tactical Shift event.
create or replace view tactics as
select
    formations.match_id,
    formations.event_id,
    formations.is_starting_eleven,
    formations.period,
    formations.minute,
    formations.team_id,
    team_names.team_name,
    formations.player_id,
    player_names.player_name,
    formations.formation,
    formations.position_id,
    formations.position_name,
    formations.jersey_number
from _data.formations
left join _data.team_names on formations.team_id = team_names.team_id
left join _data.player_names on formations.player_id = player_names.player_id;

-- One row per player in a team's squad for a match, substitutes included.
create or replace view lineups as
select
    lineups.match_id,
    lineups.team_id,
    team_names.team_name,
    lineups.player_id,
    player_names.player_name,
    lineups.player_nickname,
    lineups.jersey_number,
    lineups.country_id,
    lineups.country_name
from _data.lineups
left join _data.team_names on lineups.team_id = team_names.team_id
left join _data.player_names on lineups.player_id = player_names.player_id;

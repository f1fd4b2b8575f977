-- One row per player, under the one spelling used everywhere.
create or replace view players as
select
    player_names.player_id,
    player_names.player_name,
    arg_max(lineups.player_nickname, lineups.match_id) as player_nickname,
    arg_max(lineups.country_id, lineups.match_id) as country_id,
    arg_max(lineups.country_name, lineups.match_id) as country_name
from _data.player_names
left join _data.lineups on player_names.player_id = lineups.player_id
group by player_names.player_id, player_names.player_name;

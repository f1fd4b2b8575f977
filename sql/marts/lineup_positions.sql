-- One row per spell of a player in one position.
create or replace view lineup_positions as
select
    lineup_positions.match_id,
    lineup_positions.team_id,
    team_names.team_name,
    lineup_positions.player_id,
    player_names.player_name,
    lineup_positions.position_id,
    lineup_positions.position_name,
    lineup_positions.from_period,
    lineup_positions.from_clock,
    lineup_positions.to_period,
    lineup_positions.to_clock,
    lineup_positions.start_reason,
    lineup_positions.end_reason
from _data.lineup_positions
left join _data.team_names on lineup_positions.team_id = team_names.team_id
left join _data.player_names on lineup_positions.player_id = player_names.player_id;

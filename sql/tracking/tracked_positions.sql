-- One row per tracked pass and player in view: his place and velocity at the kick.
create or replace view tracked_positions as
select
    positions.match_id,
    positions.pass_id,
    roster.team_id,
    roster.team_name,
    positions.player_id,
    roster.player_name,
    roster.is_goalkeeper,
    round(cast(positions.x as double), 3) as x,
    round(cast(positions.y as double), 3) as y,
    round(cast(positions.vx as double), 3) as vx,
    round(cast(positions.vy as double), 3) as vy
from _tracking.positions
inner join _tracking.roster on positions.match_id = roster.match_id and positions.player_id = roster.player_id;

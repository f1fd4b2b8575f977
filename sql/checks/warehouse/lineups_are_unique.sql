-- Invariant: a player is in a team's lineup once.
select
    match_id,
    'player ' || player_id as detail
from _data.lineups
group by match_id, team_id, player_id
having count(*) > 1;

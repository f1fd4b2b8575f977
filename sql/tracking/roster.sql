-- One row per listed player of a tracked match. An id stands in for a name that the source lacks.
create or replace view _tracking.roster as
select
    match_id,
    team_id,
    coalesce(max(team_name) over (partition by match_id, team_id), team_id) as team_name,
    player_id,
    coalesce(player_name, player_id) as player_name,
    is_goalkeeper
from _tracking.players;

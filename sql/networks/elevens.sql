-- One row per team and match with a proper starting eleven: one goalkeeper and ten others.
create or replace view _networks.elevens as
select
    match_id,
    team_id,
    any_value(formation) as formation,
    any_value(player_id) filter (where is_goalkeeper) as goalkeeper_id,
    list(player_id) as player_ids
from _data.starters
group by match_id, team_id
having count(*) = 11 and count(distinct player_id) = 11 and count(*) filter (where is_goalkeeper) = 1;

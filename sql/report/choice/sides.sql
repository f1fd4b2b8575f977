-- One row per team in the match, home side first.
select
    team_id,
    team_name
from team_matches
where match_id = $match_id
order by is_home desc, team_id asc;

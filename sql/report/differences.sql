-- One row, if any chosen season is tested: the one whose teams differ most clearly, and in how many they differ.
select
    concat(competition_id, '/', season_id) as season,
    teams_p_value,
    count(*) over () as tested_count,
    count(*) filter (where teams_p_value < $significant) over () as differing_count
from league_alpha
where list_contains($seasons, season) and teams_p_value is not null
order by teams_p_value, season
limit 1;

-- One row per team in the chosen matches, and how well $wanted names it: 3 its id, 2 its name, 1 a part of it.
select distinct
    team_id as id,
    team_name as name,
    case
        when cast(team_id as varchar) = $wanted then 3
        when lower(strip_accents(team_name)) = lower(strip_accents($wanted)) then 2
        else cast($wanted != '' and contains(lower(strip_accents(team_name)), lower(strip_accents($wanted))) as integer)
    end as likeness
from team_matches
where
    (len($seasons) = 0 or list_contains($seasons, concat(competition_id, '/', season_id)))
    and match_id = coalesce($match_id, match_id)
order by name, id;

-- One row per player in the chosen matches, with a likeness to $wanted as for teams. A nickname counts as a name.
with sides as (
    select * from team_matches
    where
        (len($seasons) = 0 or list_contains($seasons, concat(competition_id, '/', season_id)))
        and match_id = coalesce($match_id, match_id)
        and team_id = coalesce($team_id, team_id)
),

spelled as (
    select
        player_id,
        player_name,
        lower(strip_accents(unnest([player_name, player_nickname]))) as spelling,
        lower(strip_accents($wanted)) as wanted
    from players
    where player_id in (
        select lineups.player_id from lineups
        inner join sides on lineups.match_id = sides.match_id and lineups.team_id = sides.team_id
    )
)

select
    player_id as id,
    player_name as name,
    max(case
        when cast(player_id as varchar) = wanted then 3
        when spelling = wanted then 2
        else cast(wanted != '' and contains(spelling, wanted) as integer)
    end) as likeness
from spelled
group by player_id, player_name
order by name, id;

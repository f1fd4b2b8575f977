-- One row per team or player ($kind) of the chosen matches that $wanted names best, or per each if it names none.
-- The likeness is 3 for its id, 2 for its name or nickname, 1 for a part of either, and otherwise 0.
with sides as (
    select * from team_matches
    where
        (len($seasons) = 0 or list_contains($seasons, concat(competition_id, '/', season_id)))
        and match_id = coalesce($match_id, match_id)
        and team_id = coalesce($team_id, team_id)
),

named as (
    select
        team_id as id,
        team_name as name,
        [team_name] as spellings
    from sides
    where $kind = 'team'
    union all
    select
        player_id,
        player_name,
        [player_name, player_nickname] as spellings
    from players
    where
        $kind = 'player'
        and player_id in (
            select lineups.player_id from lineups
            inner join sides on lineups.match_id = sides.match_id and lineups.team_id = sides.team_id
        )
),

spelled as (
    select
        id,
        name,
        lower(strip_accents(unnest(spellings))) as spelling,
        lower(strip_accents($wanted)) as wanted
    from named
)

select
    id,
    name,
    max(case
        when cast(id as varchar) = wanted then 3
        when spelling = wanted then 2
        when wanted != '' and contains(spelling, wanted) then 1
        else 0
    end) as likeness
from spelled
group by id, name
qualify likeness = max(likeness) over ()
order by name, id;

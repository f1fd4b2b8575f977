-- One row per id: its commonest spelling, from the match listings or the lineups where they have one.
create or replace view _data.chosen_names as
with spellings as (
    select
        'team' as kind,
        team_id as id,
        team_name as name,
        1 as preference
    from _data.fixture_sides
    union all
    select
        'player' as kind,
        player_id as id,
        player_name as name,
        1 as preference
    from _data.lineups
    union all
    select
        kind,
        id,
        name,
        2 as preference
    from _data.event_names
),

counted as (
    select
        kind,
        id,
        name as spelling,
        preference,
        count(*) as uses
    from spellings
    group by kind, id, name, preference
)

select
    kind,
    id,
    coalesce(spelling, kind || ' ' || id) as name
from counted
qualify row_number() over (partition by kind, id order by spelling is null, preference, -uses, spelling) = 1;

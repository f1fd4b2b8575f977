-- One row per team and match: why its first half is left out of the analysis, if it is, and the facts that need a scan.
create or replace view _networks.screening as
with sides as (
    select
        match_id,
        id as team_id
    from _data.event_names
    where kind = 'team'
    union distinct
    select
        match_id,
        team_id
    from _data.fixture_sides
    where match_id in (
        select files.match_id from _data.files
        where files.part = 'events'
    )
),

goals as (
    select
        match_id,
        team_id,
        count(*) as goal_count
    from _data.events
    -- An Own Goal For, or a Shot whose outcome is Goal.
    where period <= 4 and (type_id = 25 or (type_id = 16 and outcome_id = 97))
    group by match_id, team_id
),

departures as (
    select
        match_id,
        team_id,
        bool_or(is_substitution) as has_substitution,
        bool_or(is_sent_off) as has_red_card
    from _data.departures
    where period = 1
    group by match_id, team_id
),

goalkeepers as (
    select
        match_id,
        team_id,
        min(player_id) != max(player_id) as is_changed
    from _data.goalkeeper_sightings
    where period = 1
    group by match_id, team_id
),

passing as (
    select
        match_id,
        team_id,
        count(*) as attempted,
        count(*) filter (where is_complete) as completed,
        bool_or(is_complete and not is_between_starters) as has_stray_pass,
        min(player_id) filter (where is_complete) = max(player_id) filter (where is_complete)
        and min(recipient_id) filter (where is_complete) = max(recipient_id) filter (where is_complete) as has_one_edge
    from _networks.outfield_passes
    group by match_id, team_id
)

select
    sides.match_id,
    sides.team_id,
    case
        when elevens.team_id is null then 'no starting eleven'
        when departures.has_substitution then 'substitution in the first half'
        when goalkeepers.is_changed then 'goalkeeper replaced by an outfield player in the first half'
        when coalesce(passing.completed, 0) < 2 then 'fewer than 2 passes'
        when passing.has_stray_pass then 'a completed pass is not between two of the starters'
        when passing.has_one_edge then 'every pass is on one edge, so alpha is infinite'
    end as reason,
    elevens.formation,
    coalesce(goals.goal_count, 0) as goal_count,
    coalesce(departures.has_red_card, false) as has_red_card,
    passing.attempted,
    passing.completed
from sides
left join _networks.elevens on sides.match_id = elevens.match_id and sides.team_id = elevens.team_id
left join goals on sides.match_id = goals.match_id and sides.team_id = goals.team_id
left join departures on sides.match_id = departures.match_id and sides.team_id = departures.team_id
left join goalkeepers on sides.match_id = goalkeepers.match_id and sides.team_id = goalkeepers.team_id
left join passing on sides.match_id = passing.match_id and sides.team_id = passing.team_id;

-- One row per tracked match.
create or replace view tracked_matches as
with tracking as (
    select
        match_id,
        cast(sum(frame_count) as bigint) as frame_count,
        sum(tracked_seconds) / 60 as tracked_minutes,
        round(max(frame_rate), 1) as frame_rate,
        bool_or(has_ball_height) as has_ball_height
    from _tracking.periods
    group by match_id
),

passing as (
    select
        events.match_id,
        count(*) as pass_count,
        count(scorings.pass_id) as scored_count
    from _tracking.events
    left join _tracking.scorings on events.match_id = scorings.match_id and events.pass_id = scorings.pass_id
    group by events.match_id
),

sides as (
    select
        match_id,
        string_agg(distinct team_name, ' v ' order by team_name) as team_names
    from _tracking.roster
    group by match_id
)

select
    loads.match_id,
    sides.team_names,
    loads.source,
    loads.source_format,
    tracking.frame_count,
    tracking.tracked_minutes,
    tracking.frame_rate,
    tracking.has_ball_height,
    passing.pass_count,
    passing.scored_count
from _tracking.loads
inner join sides on loads.match_id = sides.match_id
inner join tracking on loads.match_id = tracking.match_id
inner join passing on loads.match_id = passing.match_id;

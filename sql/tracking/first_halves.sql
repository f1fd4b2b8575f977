-- One row per team and tracked match: why its first half is no network, if it is not.
create or replace view _tracking.first_halves as
with elevens as (
    select
        roster.match_id,
        roster.team_id,
        max(roster.team_name) as team_name,
        count(appearances.player_id) as seen_count,
        count(appearances.player_id) filter (where roster.is_goalkeeper) as goalkeeper_count
    from _tracking.roster
    left join _tracking.appearances
        on
            roster.match_id = appearances.match_id
            and roster.player_id = appearances.player_id
            and appearances.period = 1
    group by roster.match_id, roster.team_id
),

-- Many feeds drop the frames with the ball out of play, so only the span must be whole, in frames and in passes.
whole as (
    select events.match_id
    from _tracking.events
    inner join _tracking.periods on events.match_id = periods.match_id and events.period = periods.period
    where
        events.period = 1 and periods.end_seconds - periods.start_seconds >= 44 * 60 and periods.tracked_seconds >= 900
    group by events.match_id
    having max(events.seconds) - min(events.seconds) >= 42 * 60
)

select
    elevens.match_id,
    elevens.team_id,
    elevens.team_name,
    case
        when whole.match_id is null then 'the first half is not all there'
        when elevens.seen_count > 11 then 'substitution in the first half'
        when elevens.seen_count < 11 or elevens.goalkeeper_count != 1 then 'no starting eleven'
    end as reason
from elevens
left join whole on elevens.match_id = whole.match_id;

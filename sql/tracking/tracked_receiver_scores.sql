-- One row per rule for the intended receiver: how often it names the recipient of a completed pass.
create or replace view tracked_receiver_scores as
with guesses as (
    select
        events.recipient_id,
        unnest(['most_likely', 'first_to_reach', 'nearest_to_line']) as rule,
        unnest([kicks.estimated_target_id, kicks.first_to_reach_id, kicks.nearest_to_line_id]) as guess_id
    from _tracking.kicks
    inner join _tracking.events on kicks.match_id = events.match_id and kicks.pass_id = events.pass_id
    where
        events.recipient_id is not null
        and kicks.estimated_target_id is not null
        and events.kind is distinct from 'throw_in'
),

counted as (
    select
        rule,
        count(*) as pass_count,
        count(*) filter (where guess_id = recipient_id) as correct_count
    from guesses
    group by rule
),

-- Wilson's interval.
spread as (
    select
        *,
        (correct_count + 1.96 ** 2 / 2) / (pass_count + 1.96 ** 2) as centre,
        1.96 * sqrt(correct_count * (1 - correct_count / pass_count) + 1.96 ** 2 / 4) / (pass_count + 1.96 ** 2) as half
    from counted
)

select
    rule,
    pass_count,
    correct_count,
    correct_count / pass_count as accuracy,
    centre - half as accuracy_low,
    centre + half as accuracy_high
from spread;

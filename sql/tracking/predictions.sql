-- One row per scored pass and model. The blocking model is judged where a block was possible and would have been seen.
create or replace view _tracking.predictions as
with simpler as (
    select
        match_id,
        pass_id,
        unnest(['receiver_agnostic', 'event_only', 'constant']) as model,
        unnest([receiver_agnostic, event_only, constant]) as probability
    from _tracking.scorings
)

select
    'full' as model,
    xpass as probability,
    is_complete as outcome
from main.tracked_passes
where xpass is not null
union all
select
    'blocking' as model,
    block_probability as probability,
    is_blocked as outcome
from main.tracked_passes
where block_probability > 0 and is_blocked is not null
union all
select
    simpler.model,
    simpler.probability,
    events.is_complete as outcome
from simpler
inner join _tracking.events on simpler.match_id = events.match_id and simpler.pass_id = events.pass_id;

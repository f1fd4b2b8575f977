-- One row per team and tracked match: α of its first half, by the rules of match_alpha, or the reason for none.
create or replace view tracked_alpha as
with outfield_passes as (
    select
        events.match_id,
        passers.team_id,
        events.pass_index,
        events.player_id,
        events.recipient_id
    from _tracking.events
    inner join _tracking.players as passers
        on events.match_id = passers.match_id and events.player_id = passers.player_id
    left join _tracking.players as recipients
        on events.match_id = recipients.match_id and events.recipient_id = recipients.player_id
    where
        events.period = 1
        and events.is_complete
        and not passers.is_goalkeeper
        and not coalesce(recipients.is_goalkeeper, false)
),

edges as (
    select
        match_id as batch_id,
        team_id as network_id,
        row_number() over (partition by match_id, team_id order by pass_index) as tau,
        player_id as source,
        recipient_id as target,
        90 as edge_count
    from outfield_passes
    -- Sportec leaves the recipient off the odd completed pass; with many missing, α would be that of another network.
    qualify avg(cast(recipient_id is null as integer)) over (partition by match_id, team_id) <= 0.05
),

named_edges as (
    select * replace (row_number() over (partition by batch_id, network_id order by tau) as tau)
    from edges
    where target is not null
),

states as (
    select * from _urn.states('named_edges')
)

select
    halves.match_id,
    halves.team_id,
    halves.team_name,
    fits.pass_count,
    fits.distinct_edges,
    fits.v,
    fits.alpha_var,
    coalesce(
        halves.reason,
        case when fits.alpha_var is null then 'too few completed passes name their recipient' end
    ) as reason
from _tracking.first_halves as halves
left join _urn.fits('states') as fits
    on halves.match_id = fits.batch_id and halves.team_id = fits.network_id and halves.reason is null;

-- Invariant: the edges' final multiplicities sum to the network's stored number of passes.
with edges as (
    select
        match_id,
        team_id,
        max(multiplicity) as multiplicity
    from edge_multiplicities
    group by match_id, team_id, player_id, recipient_id
),

totals as (
    select
        match_id,
        team_id,
        sum(multiplicity) as total,
        count(*) as edge_count
    from edges
    group by match_id, team_id
)

select
    screened.match_id,
    'team ' || screened.team_id as detail
from _networks.screened
left join _networks.fitted on screened.match_id = fitted.match_id and screened.team_id = fitted.team_id
left join totals on screened.match_id = totals.match_id and screened.team_id = totals.team_id
where
    screened.reason is null
    and not coalesce(totals.total = fitted.pass_count and totals.edge_count = fitted.distinct_edges, false);

-- One row per pass in an analysed network: the network's state once that pass is played.
create or replace view edge_multiplicities as
with edges as (
    select * from _networks.edges
)

select
    batch_id as match_id,
    network_id as team_id,
    tau,
    source as player_id,
    target as recipient_id,
    multiplicity,
    distinct_edges,
    variance
from _urn.states('edges');

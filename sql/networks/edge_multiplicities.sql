-- One row per pass in an analysed network: the network's state once that pass is played.
create or replace view edge_multiplicities as
select
    batch_id as match_id,
    network_id as team_id,
    tau,
    source as player_id,
    target as recipient_id,
    multiplicity,
    distinct_edges,
    variance
from _urn.states('_networks.edges');

-- One row per network pass, in the urn's terms. Ten outfield players have 90 directed edges, also after a red card.
create or replace view _networks.edges as
select
    match_id as batch_id,
    team_id as network_id,
    tau,
    player_id as source,
    recipient_id as target,
    90 as edge_count
from main.network_passes;

-- One row per analysed network: V and α_var.
create or replace view _networks.fitting as
with states as (
    select * from _urn.states('_networks.edges')
)

select
    batch_id as match_id,
    network_id as team_id,
    pass_count,
    distinct_edges,
    v,
    alpha_var
from _urn.fits('states');

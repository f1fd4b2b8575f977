-- One row per analysed network: V and α_var.
create or replace view _networks.fitting as
with edges as (
    select * from _networks.edges
),

states as (
    select * from _urn.states('edges')
)

select
    batch_id as match_id,
    network_id as team_id,
    pass_count,
    distinct_edges,
    v,
    alpha_var
from _urn.fits('states');

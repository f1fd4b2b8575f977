-- One row per network: V and α_var. `states` names a relation made by _urn.states.
create or replace macro _urn.fits(states) as table (
    with summed as (
        select
            batch_id,
            network_id,
            cast(max(edge_count) as double) as edge_count,
            cast(count(*) as double) as steps,
            max(distinct_edges) as distinct_edges,
            -- A fixed order of addition gives the same digits on any number of threads.
            sum(tau * (tau - 1) * variance order by tau) as weighted_variance
        from query_table(states)
        group by batch_id, network_id
    ),

    -- Yamamoto, Eq. (5).
    averaged as (
        select
            *,
            weighted_variance / nullif((steps + 1) * steps * (steps - 1), 0) as v
        from summed
    )

    select
        batch_id,
        network_id,
        cast(steps as bigint) as pass_count,
        distinct_edges,
        v,
        -- Yamamoto, Eq. (4). With every pass on one edge the best fit is infinite.
        case
            when distinct_edges > 1
                then
                    -edge_count * (60 * edge_count ** 2 * v - 5 * (edge_count - 1) * (3 * steps + 2))
                    / (60 * edge_count ** 2 * v - (edge_count - 1) * (12 * steps ** 2 + 15 * steps + 2))
        end as alpha_var
    from averaged
);

-- One row per step of each network: its state once that edge is drawn.
-- `edges` names a relation with batch_id and network_id (together the network), tau (1, 2, ...), source, target
-- and edge_count (M). The key has two parts so that a filter on the first, such as a match, skips the other batches.
create or replace macro _urn.states(edges) as table (
    with counted as (
        select
            *,
            row_number() over (partition by batch_id, network_id, source, target order by tau) as multiplicity
        from query_table(edges)
    )

    select
        *,
        cast(sum(cast(multiplicity = 1 as integer)) over so_far as bigint) as distinct_edges,
        -- An edge going from k - 1 to k adds 2k - 1 to the sum of squares, so no edge grid is needed.
        sum(2 * multiplicity - 1) over so_far / edge_count - (tau / edge_count) ** 2 as variance
    from counted
    window so_far as (partition by batch_id, network_id order by tau rows unbounded preceding)
);

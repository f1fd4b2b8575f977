-- One row per network: V and α_var. `states` names a relation made by _urn.states.
create or replace macro _urn.fits(states) as table (
    -- The variance is (2C + τ) / M - (τ / M)², where C counts the pairs of steps so far that share an edge, and a step
    -- adds multiplicity - 1 such pairs. Summing those in whole numbers is exact, whatever M and the thread count are.
    with summed as (
        select
            batch_id,
            network_id,
            cast(max(edge_count) as double) as edge_count,
            count(*) as pass_count,
            count(*) filter (where multiplicity = 1) as distinct_edges,
            sum(multiplicity - 1) as pairs,
            sum(cast((multiplicity - 1) * tau as hugeint) * ((tau - 1) * (tau - 2))) as pairs_not_yet_made
        from query_table(states)
        group by batch_id, network_id
    ),

    -- C(τ) averaged as Eq. (5) averages the variance, with weights τ(τ - 1) / ((T + 1) T (T - 1)).
    averaged as (
        select
            *,
            cast(pass_count as double) as steps,
            cast(pass_count + 1 as hugeint) * pass_count * (pass_count - 1) as weights,
            (pairs * weights - pairs_not_yet_made) / nullif(3 * weights, 0) as mean_pairs,
            -- The same average if every pair shared an edge.
            (3 * steps ** 2 - 2) / 30 as most_pairs
        from summed
    )

    select
        batch_id,
        network_id,
        pass_count,
        distinct_edges,
        -- Yamamoto, Eq. (5).
        (2 * mean_pairs + (3 * steps + 2) / 12) / edge_count
        - (12 * steps ** 2 + 15 * steps + 2) / (60 * edge_count ** 2) as v,
        -- Yamamoto, Eq. (4) with that V put in: the terms that would cancel, and cost digits when M is large, drop out.
        -- With every pass on one edge the best fit is infinite.
        case
            when distinct_edges > 1 then (edge_count * mean_pairs - most_pairs) / (most_pairs - mean_pairs)
        end as alpha_var
    from averaged
);

-- One row per row of `totals`, with its rates (Anzer and Bauer, Table 6).
-- `totals` names a relation with attempts, completed, expected and variance.
create or replace macro _xpass.rates(totals) as table (
    select
        *,
        (completed - expected) / attempts as over_performance,
        sqrt(variance) / attempts as over_performance_se,
        1 - expected / attempts as risk
    from query_table(totals)
);

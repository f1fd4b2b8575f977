"""α for a user's own sequence of edges, through the SQL that the warehouse uses for passes."""

from pathlib import Path

import duckdb
import polars as pl

from loaders.edge_lists import read_edge_list
from loaders.labels import Names
from loaders.paths import expanded
from loaders.tabular import reading
from pypolar.estimators import searched_estimates
from warehouse.schema import statement

STEPS = """
create view sequence as
select true as batch_id, network_id, tau, source, target, node_count * (node_count - 1) as edge_count
from edges inner join networks using (network_id);

-- The sort is most of the work, so its keys are narrow until it is done.
create table steps as
select batch_id, network_id, cast(tau as bigint) as tau, edge_count, multiplicity from _urn.states('sequence');
create table fits as select * from _urn.fits('steps');
create view finite as select * from fits inner join networks using (network_id) where alpha_var is not null;
"""
FINITE = "select network_id, pass_count, node_count * (node_count - 1) as edge_count from finite order by network_id"
MULTIPLICITIES = (
    "select cast(multiplicity as uinteger) from steps semi join finite using (network_id) order by network_id, tau"
)
RESULT = """
select
    name as "group", pass_count, node_count, distinct_edges, alpha_var, alpha_m, alpha_mle, alpha_low, alpha_high,
    case
        when pass_count < 2 then 'fewer than 2 passes'
        when alpha_var is null then 'every pass on one edge, so α is infinite'
    end as note
from networks inner join fits using (network_id) left join estimates using (network_id)
order by network_id
"""


def fit(
    path: Path | str,
    source: str = "source",
    target: str = "target",
    order: str | None = None,
    group: str | None = None,
    nodes: int | None = None,
    names: Names = None,
) -> pl.DataFrame:
    """Every estimate of α for a CSV or Parquet file: one row, or one for each value of the `group` column.

    `source`, `target`, `order` and `group` name columns. Without `order` the rows count as they stand in the file, and
    without `nodes` a network has the nodes that appear in it. `names` says whether spellings such as Ann and ANN
    are different ("exact") or the same ("loose"); without it, a file that has both is refused.
    """
    path = expanded(path)
    # Some Parquet values, such as a date out of range, fail only once they are used.
    with reading(path):
        edges, networks = read_edge_list(path, source, target, order, group, nodes, names)
    with duckdb.connect() as connection:
        connection.execute("set enable_progress_bar = false; create schema _urn")
        for macro in ("states", "fits"):
            connection.execute(statement(f"urn/{macro}"))
        connection.register("edges", edges)
        connection.register("networks", networks)
        connection.execute(STEPS)
        finite = connection.sql(FINITE).pl()
        multiplicities = connection.sql(MULTIPLICITIES).pl().to_series()
        estimates = searched_estimates(multiplicities, finite["edge_count"], finite["pass_count"])
        connection.register("estimates", finite.select("network_id", **estimates))
        result = connection.sql(RESULT).pl()
    return result if group is not None else result.drop("group")

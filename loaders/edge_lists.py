"""Any file of ordered `source,target` rows as networks of numbered nodes."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from loaders.errors import ToolkitError, UsageError
from loaders.labels import Names, number_labels
from loaders.tabular import ROW, column_key, read_table, refuse_rows, shown, to_numbers

# The SQL's exact sums grow as the fifth power of a network's length, and fit 128 bits up to here.
MAX_ROWS = 50_000_000
MAX_NODES = 10**9
ISO_DATE = r"^\d{4}[-/]\d\d[-/]\d\d"
CLOCK = r"^(?:(?<hours>[0-9]+):)?(?<minutes>[0-9]+):(?<seconds>[0-5][0-9](?:[.,][0-9]+)?)$"


class EdgeList(NamedTuple):
    """`edges` has network_id, tau, source and target; `networks` has network_id, name and node_count."""

    edges: pl.DataFrame
    networks: pl.DataFrame


def read_edge_list(
    path: Path,
    source: str = "source",
    target: str = "target",
    order: str | None = None,
    group: str | None = None,
    nodes: int | None = None,
    names: Names = None,
) -> EdgeList:
    """One network for each value of `group`, in order of first appearance. Rows that tie on `order` keep their order.

    Without `nodes`, a network has the nodes that appear in it.
    """
    source, target = column_key(source), column_key(target)
    order, group = (None if name is None else column_key(name) for name in (order, group))
    if source == target:
        raise UsageError(f"--source and --target both name '{source}'. Give two different columns.")
    if nodes is not None and not 2 <= nodes <= MAX_NODES:
        raise UsageError(f"--nodes must be from 2 to {MAX_NODES:,}, not {nodes}.")
    if names not in (None, "exact", "loose"):
        raise UsageError(f"--names must be exact or loose, not {names}.")
    labels = [source, target] if group is None else [source, target, group]
    table = read_table(path, labels if order is None else [*labels, order], labels=labels, most_rows=MAX_ROWS)
    _check_complete(table, labels, path)

    # Numbered together, so that a node is the same as a source and as a target.
    sources, targets = number_labels(table, [source, target], names, path)
    edges = pl.DataFrame({"source": sources, "target": targets})
    is_loop = sources == targets
    refuse_rows(table, is_loop, source, path, f"is also its '{target}'. The urn has no self-loops: remove such rows.")

    if group is None:
        edges = edges.with_columns(network_id=pl.lit(0, pl.UInt32))
        node_count = pl.max_horizontal("source", "target").max().cast(pl.Int64) + 1
        networks = edges.select(pl.first("network_id"), node_count=node_count, name=pl.lit(None, pl.String))
    else:
        edges = edges.with_columns(network_id=number_labels(table, [group], names, path)[0])
        first_spellings = table[group].gather(edges["network_id"].arg_unique()).cast(pl.String)
        networks = _count_nodes(edges).with_columns(name=first_spellings)
    if nodes is not None:
        _check_node_count(networks, nodes, path)
        networks = networks.with_columns(node_count=pl.lit(nodes, pl.Int64))
    if order is not None:
        edges = edges.with_columns(key=_sort_key(table, order, path)).sort("key", maintain_order=True).drop("key")
    tau = pl.int_range(1, pl.len() + 1, dtype=pl.UInt32)
    return EdgeList(edges.with_columns(tau=tau if group is None else tau.over("network_id")), networks)


def _check_complete(table: pl.DataFrame, labels: list[str], path: Path) -> None:
    if table.height < 2:
        raise ToolkitError(f"{path}: α needs at least 2 rows, and this file has {table.height:,}.")
    for cells in table.drop(ROW):
        if cells.dtype.is_nested() or cells.dtype == pl.Binary or (cells.dtype == pl.Duration and cells.name in labels):
            raise ToolkitError(f"{path}: '{cells.name}' holds {cells.dtype}. Store it as text or numbers.")
        is_empty = (cells.fill_nan(None) if cells.dtype.is_float() else cells).is_null()
        refuse_rows(table, is_empty, cells.name, path, "is empty. Fill it in or remove the row.")


def _count_nodes(edges: pl.DataFrame) -> pl.DataFrame:
    # A network and a node as one number: sorting those is several times faster than hashing the pairs.
    networks = edges["network_id"].cast(pl.Int64) * 2**32
    members = pl.concat([networks + edges["source"], networks + edges["target"]]).sort().unique(maintain_order=True)
    counts = (members // 2**32).cast(pl.UInt32).rle().struct.unnest()
    return counts.select(network_id="value", node_count=pl.col("len").cast(pl.Int64))


def _check_node_count(networks: pl.DataFrame, nodes: int, path: Path) -> None:
    largest = networks.sort("node_count").row(-1, named=True)
    if largest["node_count"] > nodes:
        where = "the file" if largest["name"] is None else f"group '{shown(largest['name'])}'"
        raise ToolkitError(
            f"{path}: {where} has {largest['node_count']:,} nodes, but --nodes is {nodes:,}. "
            "Raise --nodes, or look for a name that is spelled in two ways."
        )


def _sort_key(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    """Numbers, ISO dates and times, or clock readings. Sorted as text, 10 would come before 9."""
    cells = table[column]
    if cells.dtype.is_numeric() or cells.dtype.is_temporal():
        return cells
    cells = cells.cast(pl.String)
    # The digits that a key may lose. Without them, times a nanosecond apart would tie.
    finer = None
    if cells.head(1).str.contains(ISO_DATE).all():
        keys = cells.str.to_datetime(time_zone="UTC", time_unit="us", strict=False)
        finer = cells.str.extract(r"[.,][0-9]{6}([0-9]+)").str.strip_chars_end("0").fill_null("")
    elif cells.head(1).str.contains(CLOCK).all():
        parts = cells.str.replace(",", ".", literal=True).str.extract_groups(CLOCK).struct.unnest().cast(pl.Float64)
        keys = 3600 * parts["hours"].fill_null(0) + 60 * parts["minutes"] + parts["seconds"]
    elif cells.head(1).str.contains(r"^[-+]?\d*[.,]?\d*([eE][-+]?\d+)?$").all():
        keys = cells.cast(pl.Int64, strict=False)
        if keys.has_nulls():
            keys = to_numbers(table, column, path).fill_nan(None)
            finer = cells.str.replace(",", ".", literal=True).cast(pl.Decimal(38, 12), strict=False)
    else:
        keys = cells.clear(len(cells))
    forms = "numbers, ISO dates (2024-01-31 18:30:00) or clock times (45:10)"
    refuse_rows(table, keys.is_null(), column, path, f"cannot be put in order. Use one form throughout: {forms}.")
    return keys if finer is None or finer.n_unique() == 1 else pl.DataFrame({"key": keys, "finer": finer}).to_struct()

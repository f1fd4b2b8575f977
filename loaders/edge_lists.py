"""Any file of ordered `source,target` rows as networks of numbered nodes."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from loaders.errors import ToolkitError, UsageError
from loaders.tabular import ROW, column_key, read_table, refuse_rows, to_numbers

# The SQL's exact sums grow as the fifth power of a network's length, and fit 128 bits up to here.
MAX_ROWS = 50_000_000
MAX_NODES = 10**9
ISO_DATE = r"^\d{4}-\d\d-\d\d"
CLOCK = r"^(?:(?<hours>\d+):)?(?<minutes>\d+):(?<seconds>[0-5]\d(?:[.,]\d+)?)$"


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
    labels = [source, target] if group is None else [source, target, group]
    table = read_table(path, labels if order is None else [*labels, order], labels=labels)
    _check_complete(table, path)

    # Numbered together, so that a node is the same as a source and as a target.
    node_ids = _numbered(_stacked(table[source], table[target]))
    edges = pl.DataFrame({"source": node_ids[: table.height], "target": node_ids[table.height :]})
    is_loop = edges["source"] == edges["target"]
    refuse_rows(table, is_loop, source, path, f"is also its '{target}'. The urn has no self-loops: remove such rows.")

    if group is None:
        edges = edges.with_columns(network_id=pl.lit(0, pl.UInt32))
        networks = _count_nodes(edges).with_columns(name=pl.lit(None, pl.String))
    else:
        edges = edges.with_columns(network_id=_numbered(table[group]))
        names = table[group].gather(edges["network_id"].arg_unique()).cast(pl.String)
        networks = _count_nodes(edges).with_columns(name=names)
    if nodes is not None:
        _check_node_count(networks, nodes, path)
        networks = networks.with_columns(node_count=pl.lit(nodes, pl.Int64))
    if order is not None:
        edges = edges.with_columns(key=_sort_key(table, order, path)).sort("key", maintain_order=True).drop("key")
    return EdgeList(edges.with_columns(tau=pl.int_range(1, pl.len() + 1).over("network_id")), networks)


def _check_complete(table: pl.DataFrame, path: Path) -> None:
    if not 2 <= table.height <= MAX_ROWS:
        raise ToolkitError(f"{path}: α needs from 2 to {MAX_ROWS:,} rows, and this file has {table.height:,}.")
    for cells in table.drop(ROW):
        if cells.dtype.is_nested() or cells.dtype == pl.Binary:
            raise ToolkitError(f"{path}: '{cells.name}' holds {cells.dtype}. Store it as text or numbers.")
        is_empty = (cells.fill_nan(None) if cells.dtype.is_float() else cells).is_null()
        refuse_rows(table, is_empty, cells.name, path, "is empty. Fill it in or remove the row.")


def _stacked(*columns: pl.Series) -> pl.Series:
    """One column under the other. Parquet columns of different types meet as numbers if they can, else as text."""
    if len({cells.dtype for cells in columns}) > 1 and not all(cells.dtype.is_numeric() for cells in columns):
        columns = tuple(cells.cast(pl.String) for cells in columns)
    return pl.concat([cells.to_frame("node") for cells in columns], how="vertical_relaxed").to_series()


def _numbered(labels: pl.Series) -> pl.Series:
    """A number for each label, rising in order of first appearance. Spellings that look the same are one label."""
    spellings = labels.unique(maintain_order=True)
    looks = spellings.cast(pl.String).str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars()
    numbers = looks.to_frame("look").with_row_index().select(pl.first("index").over("look")).to_series()
    return labels.to_physical().replace_strict(spellings.to_physical(), numbers, return_dtype=pl.UInt32)


def _count_nodes(edges: pl.DataFrame) -> pl.DataFrame:
    ends = [edges.lazy().select("network_id", node=end).unique() for end in ("source", "target")]
    counts = pl.concat(ends).group_by("network_id").agg(node_count=pl.col("node").n_unique().cast(pl.Int64))
    return counts.sort("network_id").collect()


def _check_node_count(networks: pl.DataFrame, nodes: int, path: Path) -> None:
    largest = networks.sort("node_count").row(-1, named=True)
    if largest["node_count"] > nodes:
        where = "the file" if largest["name"] is None else f"group '{largest['name']}'"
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
    if cells.head(1).str.contains(ISO_DATE).all():
        keys = cells.str.to_datetime(time_zone="UTC", time_unit="us", strict=False)
    elif cells.head(1).str.contains(CLOCK).all():
        parts = cells.str.replace(",", ".", literal=True).str.extract_groups(CLOCK).struct.unnest().cast(pl.Float64)
        keys = 3600 * parts["hours"].fill_null(0) + 60 * parts["minutes"] + parts["seconds"]
    elif cells.head(1).str.contains(r"^[-+]?\d*[.,]?\d*([eE][-+]?\d+)?$").all():
        # A float would round nanosecond timestamps into ties.
        whole = cells.cast(pl.Int64, strict=False)
        keys = to_numbers(table, column, path).fill_nan(None) if whole.has_nulls() else whole
    else:
        keys = cells.clear(len(cells))
    forms = "numbers, ISO dates (2024-01-31 18:30:00) or clock times (45:10)"
    refuse_rows(table, keys.is_null(), column, path, f"cannot be put in order. Use one form throughout: {forms}.")
    return keys

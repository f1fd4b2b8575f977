"""The file serves any client."""

import shutil
from pathlib import Path

import duckdb

from tests.matches import rows
from warehouse.connection import FORMAT_VERSION

BI_TYPES = {"BOOLEAN", "INTEGER", "BIGINT", "SMALLINT", "DOUBLE", "FLOAT", "VARCHAR", "DATE", "TIMESTAMP"}
PUBLIC = "database_name = current_database() and schema_name = 'main'"


def test_public_columns_have_comments_and_types_that_bi_drivers_read(modelled):
    columns = rows(modelled, f"select table_name, column_name, data_type, comment from duckdb_columns() where {PUBLIC}")
    assert len(columns) > 300
    assert [column for column in columns if column[2] not in BI_TYPES or not column[3]] == []


def test_public_relations_have_comments(modelled):
    relations = rows(
        modelled,
        f"""select table_name, comment from duckdb_tables() where {PUBLIC}
        union all select view_name, comment from duckdb_views() where {PUBLIC}""",
    )
    assert len(relations) > 30
    assert [name for name, comment in relations if not comment] == []


def test_every_view_runs_after_a_rename_with_no_extension_or_outside_file(modelled, tmp_path):
    settings = {"enable_external_access": False, "autoload_known_extensions": False}
    with duckdb.connect(shutil.copy(modelled, tmp_path / "other name.db"), read_only=True, config=settings) as con:
        views = con.sql("select schema_name, view_name from duckdb_views() where not internal").fetchall()
        counts = {name: len(con.sql(f"from {schema}.{name} limit 1").fetchall()) for schema, name in views}
    assert counts["match_alpha"] == counts["edge_multiplicities"] == counts["pass_xpass"] == 1


def test_released_tables_keep_their_columns_until_the_format_is_raised(modelled):
    """A table may be added. To change one, raise FORMAT_VERSION, migrate, and list the new format's tables."""
    query = """
        select
            schema_name || '.' || table_name || ': '
            || string_agg(column_name || ' ' || data_type, ', ' order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (database_name, table_oid)
        group by schema_name, table_name
    """
    released = Path(__file__).with_name(f"format_{FORMAT_VERSION}.txt").read_text(encoding="utf-8").splitlines()
    assert len(released) > 40
    assert set(released) - {line for (line,) in rows(modelled, query)} == set()


def test_the_file_records_its_format_and_sources(modelled, league):
    assert rows(modelled, "select format_version, is_simulated, toolkit_version != '' from warehouse_info") == [
        (1, True, True)
    ]
    assert rows(modelled, "select source from sources") == [(str(league),)]

"""Answers each line of SQL with its rows as lines of JSON, then END. Usage: python_client.py duckdb|sqlalchemy FILE."""

import json
import sys


def with_duckdb(path):
    import duckdb

    con = duckdb.connect(path, read_only=True)

    def rows(query):
        result = con.sql(query)
        return [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]

    return rows


def with_sqlalchemy(path):
    """As Superset does: no pool, and the inspector for a dataset's name and columns."""
    import sqlalchemy

    engine = sqlalchemy.create_engine(f"duckdb:///{path}?access_mode=read_only", poolclass=sqlalchemy.pool.NullPool)
    con = engine.connect()
    inspector = sqlalchemy.inspect(con)
    datasets = inspector.get_table_names("main") + inspector.get_view_names("main")

    def rows(query):
        name = query.removeprefix("from ").removesuffix(";")
        if name.isidentifier():
            assert name in datasets
            columns = inspector.get_columns(name, "main")
            assert not any(isinstance(column["type"], sqlalchemy.types.NullType) for column in columns)
            select = sqlalchemy.select(*(sqlalchemy.column(column["name"]) for column in columns))
            return map(dict, con.execute(select.select_from(sqlalchemy.table(name, schema="main"))).mappings())
        return map(dict, con.exec_driver_sql(query).mappings())

    return rows


if __name__ == "__main__":
    answer = {"duckdb": with_duckdb, "sqlalchemy": with_sqlalchemy}[sys.argv[1]](sys.argv[2])
    for line in sys.stdin:
        for row in answer(line.strip()):
            print(json.dumps(row, default=str))
        print("END", flush=True)

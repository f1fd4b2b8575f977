"""Other programs' drivers read every public relation, and get what the toolkit gets."""

import contextlib
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import warehouse
from warehouse import describe, quality

pytestmark = pytest.mark.clients

HERE = Path(__file__).parent
CLIENTS = ["cli", "old python", "sqlalchemy", "node"]
RECIPES = re.findall(r"```sql\n(.*?)```", (HERE.parents[1] / "docs/cookbook.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def client(installed):
    """Opens a file in another program, and gives a function from a query to its rows."""
    commands = {
        "cli": [installed / "cli/bin/duckdb", "-readonly", "-bail", "-jsonlines"],
        "old python": [installed / "old/bin/python", HERE / "python_client.py", "duckdb"],
        "sqlalchemy": [installed / "sqlalchemy/bin/python", HERE / "python_client.py", "sqlalchemy"],
        "node": ["node", HERE / "node_client.cjs"],
    }

    @contextlib.contextmanager
    def opened(name, db):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen([*commands[name], db], **pipes) as process:

            def ask(query):
                line = " ".join(re.sub("--.*", "", query).split()).removesuffix(";")
                print(f"{line};", *[".print END"] * (name == "cli"), sep="\n", file=process.stdin, flush=True)
                rows = []
                while (answer := process.stdout.readline()) != "END\n":
                    assert answer, f"{name} failed on: {query}"
                    rows.append(answer)
                return [json.loads(row) for row in rows if row.strip()]

            yield ask

    return opened


@pytest.fixture(scope="module")
def expected(awkward):
    """For every public relation and cookbook query: its columns' types, and a digest of the toolkit's own rows."""
    with warehouse.connect(awkward) as con:
        queries = [f"from {name}{'()' * (kind == 'macro')}" for name, (kind, _) in describe.relations(con).items()]
        found = {}
        for query in queries + RECIPES:
            result = con.sql(query)
            types = dict(zip(result.columns, map(str, result.types), strict=True))
            found[query] = types, digest([dict(zip(types, row, strict=True)) for row in result.fetchall()], types)
    assert len(found) > 60
    return found


def digest(rows, types):
    """What does not depend on the order of the rows, or on how a driver spells a number or a date."""
    found = {"rows": len(rows)}
    for column, kind in types.items():
        values = [row[column] for row in rows if row[column] is not None]
        if kind in ("VARCHAR", "DATE", "TIMESTAMP"):
            found[column] = hash(tuple(sorted(str(value)[: None if kind == "VARCHAR" else 10] for value in values)))
        else:
            found[f"sum of {column}"] = round(
                sum(abs(float(value == "true" or (value != "false" and value))) for value in values), 3
            )
        found[f"count of {column}"] = len(values)
    return found


def assert_reads_everything(ask, expected):
    for query, (types, wanted) in expected.items():
        assert digest(ask(query), types) == pytest.approx(wanted, rel=0, abs=0.002), query


@pytest.mark.parametrize("name", CLIENTS)
def test_a_client_reads_everything_in_a_renamed_file(name, client, awkward, expected, tmp_path):
    with client(name, shutil.copy(awkward, tmp_path / "Saison 21-22 é.duckdb")) as ask:
        assert_reads_everything(ask, expected)


def test_the_old_client_is_old(client, awkward):
    with client("old python", awkward) as ask:
        assert ask("select version() as version") == [{"version": "v1.1.3"}]


def test_clients_read_everything_while_a_rebuild_runs(client, awkward, expected, tmp_path, monkeypatch):
    db = shutil.copy(awkward, tmp_path / awkward.name)
    source = shutil.copytree(awkward.parent / "league", tmp_path / "league")
    (listing,) = source.glob("matches/*/*.json")
    fixtures = json.loads(listing.read_bytes())
    listing.write_text(json.dumps([fixture | {"match_week": 99} for fixture in fixtures]))
    weeks = "select count(match_week) as known from matches"
    require, opened_meanwhile = quality.require, []

    def read_then_require(results):
        """The rebuild has written everything, and has not yet published it."""
        for name in CLIENTS:
            with client(name, db) as ask:
                assert_reads_everything(ask, expected)
            opened_meanwhile.append(name)
        require(results)

    monkeypatch.setattr(quality, "require", read_then_require)
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(client(name, db)) for name in CLIENTS]
        assert [int(ask(weeks)[0]["known"]) for ask in held] == [0] * 4
        assert warehouse.build_warehouse(source, db, models=False).is_written
        assert opened_meanwhile == CLIENTS
        # A connection keeps the warehouse that it opened, whole, and a new one sees the new.
        for name, ask in zip(CLIENTS, held, strict=True):
            assert int(ask(weeks)[0]["known"]) == 0
            assert len(ask("from match_alpha")) == expected["from match_alpha"][1]["rows"]
            with client(name, db) as fresh:
                assert int(fresh(weeks)[0]["known"]) == 20

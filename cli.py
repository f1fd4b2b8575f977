"""The `toolkit` command. Each command reads its options, calls one function and prints.

Imports sit inside the commands, so that each pays only for what it uses.
"""

import atexit
import gc
import sys
from pathlib import Path
from typing import Annotated

import duckdb
import typer
from typer import Argument, Option

from loaders.errors import ToolkitError
from warehouse import queries
from warehouse.connection import DEFAULT_DB, connect, scalar
from warehouse.output import Format, Rows, print_rows

app = typer.Typer(
    help="Football passing in one DuckDB file: Pólya-urn concentration (α) and expected passes (xPass).\n\n"
    "Start with: toolkit build-warehouse --demo",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold credentials.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Db = Annotated[Path, Option("--db", metavar="FILE", help="The warehouse file.")]
Style = Annotated[Format, Option("--format", help="How to print the rows.")]
Source = Annotated[str | None, Argument(help="A folder or URL in StatsBomb's layout. Default: the open data.")]
Api = Annotated[bool, Option("--api", help="Use StatsBomb's customer API, with SB_USERNAME and SB_PASSWORD.")]


def say(message: str) -> None:
    print(message, file=sys.stderr)


def reading(db: Path) -> duckdb.DuckDBPyConnection:
    con = connect(db)
    if scalar(con, "select is_simulated from warehouse_info"):
        say("These are simulated matches.")
    return con


@app.command("build-warehouse")
def build_warehouse(
    source: Source = None,
    season: Annotated[list[str] | None, Option(help='By id or name: 37/90, "La Liga/2015-16". Repeatable.')] = None,
    paper: Annotated[bool, Option("--paper", help="The six seasons of Yamamoto's paper.")] = False,
    all_seasons: Annotated[bool, Option("--all", help="Every season. The default for a folder.")] = False,
    demo: Annotated[bool, Option("--demo", help="A simulated league, into demo.duckdb. Needs no network.")] = False,
    api: Api = False,
    three_sixty: Annotated[bool, Option("--360", help="Also load the 360 frames.")] = False,
    no_models: Annotated[bool, Option("--no-models", help="Stop at α_var: no intervals, xPass or SIMEX.")] = False,
    db: Annotated[Path | None, Option(metavar="FILE", help=f"The warehouse file. Default: {DEFAULT_DB}.")] = None,
    style: Style = Format.TABLE,
) -> None:
    """Load StatsBomb matches, compute, check and publish. Run it again to add or update."""
    from warehouse import build, summary

    built = build.build_warehouse(
        source,
        db,
        seasons=season or [],
        paper=paper,
        all_seasons=all_seasons,
        demo=demo,
        api=api,
        three_sixty=three_sixty,
        models=not no_models,
    )
    say(summary.describe_build(built))
    if demo:
        with reading(built.db) as con:
            print_rows(queries.demo_alpha(con), style)
        say(summary.next_steps(built))
    raise typer.Exit(1 if built.has_errors else 0)


@app.command()
def seasons(source: Source = None, api: Api = False, style: Style = Format.TABLE) -> None:
    """List the seasons that a source offers."""
    print_rows(queries.seasons(source, api), style)


@app.command()
def sql(query: Annotated[str, Argument(help="DuckDB SQL.")], db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Run a read-only query."""
    with reading(db) as con:
        if (rows := queries.run_query(con, query)) is not None:
            print_rows(rows, style)


@app.command()
def alpha(
    by: Annotated[queries.Level, Option(help="What a row is.")] = queries.Level.TEAM,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """Show α at a glance. Higher means passes concentrated on fewer pairs of players."""
    with reading(db) as con:
        print_rows(queries.alpha(con, by), style)


@app.command()
def check(db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Run every data-quality check again. Exits with 1 if an invariant is broken."""
    from warehouse.check import check_warehouse

    results = check_warehouse(db)
    print_rows(Rows(results[0]._fields[:-1], [result[:-1] for result in results]), style)
    raise typer.Exit(1 if any(result.is_broken_invariant for result in results) else 0)


def main() -> None:
    # Commands make few cycles. Left as it is, the collector walks the big libraries again and again, and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except (ToolkitError, duckdb.Error, OSError) as error:
        say(f"Error: {error}")
        sys.exit(getattr(error, "exit_status", 1))

"""The `toolkit` command. Each command reads its options, calls one function and prints.

Imports sit inside the commands, so that each pays only for what it uses.
"""

import atexit
import gc
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import duckdb
import typer
from typer import Argument, Option
from typer.core import TyperCommand

from loaders.errors import ToolkitError
from warehouse import legends, queries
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
    context_settings={"help_option_names": ["-h", "--help"]},
)

Db = Annotated[Path, Option("--db", metavar="FILE", help="The warehouse file.")]
Style = Annotated[Format, Option("--format", help="How to print the rows.")]
Source = Annotated[str | None, Argument(help="A folder or URL in StatsBomb's layout. Default: the open data.")]
Api = Annotated[bool, Option("--api", help="Use StatsBomb's customer API, with SB_USERNAME and SB_PASSWORD.")]
Seed = Annotated[int, Option(help="The same seed gives the same numbers.")]
NewDb = Annotated[Path | None, Option("--db", metavar="FILE", help=f"The warehouse file. Default: {DEFAULT_DB}.")]
Seasons = Annotated[list[str] | None, Option("--season", help='By id or name: 37/90, "La Liga/2015-16". Repeatable.')]
Team = Annotated[str | None, Option(help="A team, by id or name.")]
Match = Annotated[str | None, Option(metavar="ID", help="A match, from `matches` or `tracked_matches`.")]
Logo = Annotated[Path | None, Option(metavar="FILE", help="StatsBomb's logo, which its terms ask you to show.")]


class ListOptions(TyperCommand):
    """Takes `--alpha 0.25 0.5` for `--alpha 0.25 --alpha 0.5`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled_out: list[str] = []
        for arg in args:
            if len(spelled_out) > 1 and spelled_out[-2] in ("--alpha", "--passes") and not arg.startswith("--"):
                spelled_out.append(spelled_out[-2])
            spelled_out.append(arg)
        return super().parse_args(ctx, spelled_out)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def explain(legend: str, style: Format) -> None:
    if style is Format.TABLE:
        sys.stdout.flush()
        say(f"\n{legend}")


def reading(db: Path) -> duckdb.DuckDBPyConnection:
    con = connect(db)
    if scalar(con, "select is_simulated from warehouse_info"):
        say("These are simulated matches.")
    return con


def show_version(is_asked: bool) -> None:
    if is_asked:
        from warehouse.edit import version

        print(version())
        raise typer.Exit


@app.callback()
def options(_: Annotated[bool, Option("--version", callback=show_version, help="Show the version.")] = False) -> None:
    """Takes the options that come before a command."""


@app.command("build-warehouse")
def build_warehouse(
    source: Source = None,
    season: Seasons = None,
    paper: Annotated[bool, Option("--paper", help="The six seasons of Yamamoto's paper.")] = False,
    all_seasons: Annotated[bool, Option("--all", help="Every season. The default for a folder.")] = False,
    demo: Annotated[bool, Option("--demo", help="A simulated league, into demo.duckdb. Needs no network.")] = False,
    api: Api = False,
    three_sixty: Annotated[bool, Option("--360", help="Also load the 360 frames.")] = False,
    no_models: Annotated[bool, Option("--no-models", help="Stop at α_var: no intervals, xPass or SIMEX.")] = False,
    db: NewDb = None,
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
        queries.interruptibly(con, lambda: print_rows(queries.run_query(con, query), style))


@app.command()
def alpha(
    by: Annotated[queries.Level, Option(help="What a row is.")] = queries.Level.TEAM,
    season: Seasons = None,
    team: Team = None,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """Show α at a glance. Higher means passes concentrated on fewer pairs of players."""
    with reading(db) as con:
        print_rows(queries.alpha(con, by, season or [], team), style)
    explain(legends.ALPHA[by], style)


@app.command()
def check(db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Run every data-quality check again. Exits with 1 if an invariant is broken."""
    from warehouse.check import check_warehouse

    results = check_warehouse(db)
    print_rows(Rows(results[0]._fields[:-1], [result[:-1] for result in results]), style)
    raise typer.Exit(1 if any(result.is_broken_invariant for result in results) else 0)


@app.command()
def fit(
    file: Annotated[Path, Argument(help="CSV or Parquet, with one pass, message or move a row.")],
    source: Annotated[str, Option(metavar="COLUMN", help="The column that says who sends.")] = "source",
    target: Annotated[str, Option(metavar="COLUMN", help="The column that says who receives.")] = "target",
    order: Annotated[str | None, Option(metavar="COLUMN", help="Sort by it first. Default: the file's order.")] = None,
    group: Annotated[str | None, Option(metavar="COLUMN", help="Fit one network for each of its values.")] = None,
    nodes: Annotated[int | None, Option(help="Nodes in a network. Default: those that appear in it.")] = None,
    names: Annotated[
        Literal["exact", "loose"] | None,
        Option(help="Are Ann and ANN different (exact) or the same (loose)? Default: refuse a file that has both."),
    ] = None,
    style: Style = Format.TABLE,
) -> None:
    """Estimate α for any sequence of source,target rows. Needs no warehouse."""
    from warehouse.fit import fit

    print_rows(fit(file, source, target, order, group, nodes, names), style)


@app.command(cls=ListOptions)
def simulate(
    alpha: Annotated[list[float] | None, Option(metavar="A...", help="True α. Default: 0.25 0.5 0.75 1.")] = None,
    passes: Annotated[list[int] | None, Option(metavar="T...", help="Lengths. Default: 50 100 ... 500.")] = None,
    trials: Annotated[int | None, Option(help="For each α and T. Default: 10000, or 100000 with --errors.")] = None,
    errors: Annotated[bool, Option("--errors", help="Compare true with simulated errors (Fig. S-4).")] = False,
    nodes: Annotated[int, Option(help="Players in a network.")] = 10,
    seed: Seed = 0,
    db: Annotated[Path | None, Option(metavar="FILE", help="Also store the rows in this warehouse.")] = None,
    style: Style = Format.TABLE,
) -> None:
    """Try the estimators on simulated passes with a known α. This is Yamamoto's Fig. 2, and needs no warehouse."""
    from warehouse.simulate import simulate, simulate_errors

    given: dict[str, Any] = {"alphas": alpha, "pass_counts": passes, "trials": trials, "db": db}
    options = {name: value for name, value in given.items() if value is not None}
    rows = (simulate_errors if errors else simulate)(nodes=nodes, seed=seed, **options)
    say("These are simulated passes.")
    print_rows(rows, style)


@app.command()
def estimate(db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Add α's intervals, team estimates and tests. Use it after a build with --no-models."""
    from warehouse.steps import estimates

    estimates.estimate(db)
    alpha(db=db, style=style)


@app.command()
def xpass(
    test_season: Annotated[list[str] | None, Option(help="Train on none of this season's passes. Repeatable.")] = None,
    grid_search: Annotated[bool, Option("--grid-search", help="Choose settings from 18. Slow.")] = False,
    refits: Annotated[int, Option(help="Fit with this many seeds, for difficulty_se. The paper has 50.")] = 1,
    keep_models: Annotated[bool, Option("--keep-models", help="Only score new matches, with the kept models.")] = False,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """Train the xPass models and score every pass. No pass is scored by a model that saw its match."""
    from warehouse.xpass import score_passes

    held_out = test_season or []
    for note in score_passes(
        db, test_seasons=held_out, grid_search=grid_search, refits=refits, keep_models=keep_models
    ):
        say(note)
    with reading(db) as con:
        print_rows(queries.xpass_scores(con), style)


@app.command()
def passers(
    season: Seasons = None,
    team: Team = None,
    min_passes: Annotated[int, Option(min=1, help="Leave out players with fewer attempts in the season.")] = 200,
    top: Annotated[int, Option(min=1, help="How many to show.")] = 20,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """List the best passers. They complete most, per attempt, beyond what xpass_release expects."""
    from warehouse.passers import passers

    with reading(db) as con:
        print_rows(passers(con, season or [], team, min_passes, top), style)
    explain(legends.PASSERS, style)


@app.command()
def correlate(seed: Seed = 0, db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Correlate α with pass accuracy and difficulty. Spearman, bootstrap and SIMEX, as in Yamamoto's Table 2."""
    from warehouse.steps import correlation

    if note := correlation.correlate(db, seed):
        say(note)
    with reading(db) as con:
        print_rows(correlation.results(con), style)


@app.command()
def reproduce(db: Db = DEFAULT_DB, style: Style = Format.TABLE) -> None:
    """Show Yamamoto's published figures beside yours. It covers the paper's seasons that are loaded."""
    from warehouse.reproduce import notes, reproduce

    with reading(db) as con:
        print_rows(reproduce(con), style)
        for note in notes(con):
            say(note)


@app.command()
def tracking(
    sources: Annotated[
        list[Path] | None, Argument(help="Folders of tracking tables, or of Sportec's or Metrica's files.")
    ] = None,
    demo: Annotated[bool, Option("--demo", help="Two simulated first halves, into demo.duckdb.")] = False,
    model: Annotated[Path | None, Option(metavar="DIR", help="Score new matches with this kept model.")] = None,
    save_model: Annotated[
        Path | None, Option(metavar="DIR", help="Keep a model trained on all tracked passes.")
    ] = None,
    db: NewDb = None,
    style: Style = Format.TABLE,
) -> None:
    """Add expected passes from tracking data. Synchronise, find the target, score each pass and its options."""
    from warehouse.tracking import add_tracking, summary

    added = add_tracking(sources or [], db, demo=demo, model=model, save_model=save_model)
    with connect(added.db) as con:
        print_rows(summary.model_scores(con), style)
        say(summary.describe_tracking(con, added))
    raise typer.Exit(1 if added.problems else 0)


@app.command()
def report(
    out: Annotated[Path, Option(metavar="FILE", help="The HTML file to write.")] = Path("report.html"),
    season: Seasons = None,
    team: Team = None,
    match: Match = None,
    logo: Logo = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Write the answers and figures as one HTML file. It covers everything, or a season, team or match."""
    from warehouse.report import write_report

    say(write_report(out, db, seasons=season or [], team=team, match=match, logo=logo).summary)


@app.command()
def figure(
    name: Annotated[str | None, Argument(help="Which figure. Leave it out to list them.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="A .png or .svg file. Default: NAME.png.")] = None,
    season: Seasons = None,
    team: Team = None,
    match: Match = None,
    player: Annotated[str | None, Option(help="A player, by id or name.")] = None,
    pass_id: Annotated[str | None, Option("--pass", metavar="ID", help="A pass of the tracked --match.")] = None,
    logo: Logo = None,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """Draw one of the report's figures as PNG or SVG."""
    from warehouse.report import list_figures, write_figure

    if name is None:
        print_rows(list_figures(), style)
        return
    choice: dict[str, Any] = {"team": team, "match": match, "player": player, "pass_id": pass_id}
    say(write_figure(name, out, db, seasons=season or [], logo=logo, **choice).summary)


@app.command()
def export(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")],
    relations: Annotated[list[str] | None, Argument(help="Which tables and views. Default: all public ones.")] = None,
    file_format: Annotated[str, Option("--format", metavar="parquet|csv", help="The kind of file.")] = "parquet",
    db: Db = DEFAULT_DB,
) -> None:
    """Write the tables and views as Parquet or CSV files."""
    from warehouse.export import export

    reading(db).close()
    say(f"Wrote {len(export(out, db, file_format, relations or [])):,} files to {out}.")


@app.command()
def describe(
    relation: Annotated[str | None, Argument(help="A table or view. Leave it out to list them.")] = None,
    db: Db = DEFAULT_DB,
    style: Style = Format.TABLE,
) -> None:
    """Explain the tables and views, or the columns of one."""
    from warehouse.describe import describe

    with reading(db) as con:
        print_rows(describe(con, relation), style)


def main() -> None:
    # Commands make few cycles. Left as it is, the collector walks the big libraries again and again, and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        # Else Typer would expand `%`, `$` and `[` on Windows, in SQL and passwords too.
        app(windows_expand_args=False)
    except (ToolkitError, duckdb.Error, OSError) as error:
        say(f"Error: {error}")
        sys.exit(getattr(error, "exit_status", 1))
    except RuntimeError as error:
        if str(error) != "Query interrupted":  # DuckDB's way to report Ctrl-C.
            raise
        sys.exit(130)

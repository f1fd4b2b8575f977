"""The report's tables, with every cell as text."""

from collections.abc import Callable
from typing import Any, NamedTuple

import polars as pl

from warehouse.report.selection import Selection
from warehouse.report.wording import MEASURES, XPASS_MODELS, interval, number, p_value

TRACKED_MODELS = {
    "full": "xPass",
    "receiver_agnostic": "Without the receiver",
    "event_only": "From the event alone",
    "constant": "The mean, for every pass",
}
PAPER_FIGURES = {
    "network_count": ("First halves", ".0f"),
    "mean_pass_count": ("Passes, mean", ".0f"),
    "sd_pass_count": ("Passes, standard deviation", ".0f"),
    "mean_alpha": ("α, mean", ".2f"),
    "sd_alpha": ("α, standard deviation", ".2f"),
}

Row = dict[str, Any]


class Column(NamedTuple):
    heading: str
    cell: Callable[[Row], str]
    is_number: bool = True


class Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[list[str]]
    note: str


def table(title: str, rows: pl.DataFrame, *columns: Column, note: str = "") -> list[Table]:
    """One table, or none if there are no rows. A column that is empty throughout is left out."""
    cells = {column: [column.cell(row) for row in rows.iter_rows(named=True)] for column in columns}
    filled = {column: values for column, values in cells.items() if set(values) - {"–", ""}}
    return [Table(title, list(filled), list(map(list, zip(*filled.values(), strict=True))), note)] if len(rows) else []


def text(heading: str, name: str) -> Column:
    return Column(heading, lambda row: row[name] or "", is_number=False)


def amount(heading: str, name: str, style: str = ".2f") -> Column:
    return Column(heading, lambda row: number(row[name], style))


def limits(prefix: str) -> Column:
    return Column("95% interval", lambda row: interval(row[f"{prefix}_low"], row[f"{prefix}_high"]))


def teams(rows: pl.DataFrame, first: Column | None = None) -> list[Table]:
    return table(
        "",
        rows,
        first or text("Team", "team_name"),
        amount("First halves", "network_count", ".0f"),
        amount("Best estimate of α", "shrunk_alpha"),
        limits("shrunk"),
        amount("Plain mean", "mean_alpha"),
        amount("Passes a half", "mean_pass_count", ".0f"),
        amount("Accuracy", "mean_pass_accuracy", ".0%"),
        amount("League rank", "league_rank", ".0f"),
    )


def team_seasons(chosen: Selection) -> list[Table]:
    assert chosen.team
    rows = chosen.query("teams").sort("competition_name", "season_name")
    return teams(rows, _season(chosen)) if len(rows) > 1 else []


def leagues(chosen: Selection) -> list[Table]:
    return table(
        "",
        chosen.rows("league_alpha", "competition_name, season_name"),
        _season(chosen),
        amount("Teams", "team_count", ".0f"),
        amount("First halves", "network_count", ".0f"),
        amount("Passes a half", "mean_pass_count", ".0f"),
        amount("Mean α", "mean_alpha"),
        amount("SD", "sd_alpha"),
        amount("Shuffled", "mean_shuffled_alpha"),
        Column("Teams differ?", lambda row: p_value(row["teams_p_value"])),
        note="Teams differ clearly where p is under 0.05. Shuffled is the mean α with each half's passes in random "
        "order. α measures concentration: it cannot tell a habit that grows during a match from a fixed preference.",
    )


def match(chosen: Selection) -> list[Table]:
    return table(
        "",
        chosen.query("match_sides"),
        text("Team", "team_name"),
        amount("Passes", "pass_count", ".0f"),
        amount("α", "alpha_var"),
        amount("Maximum-likelihood α", "alpha_mle"),
        limits("alpha"),
        amount("Season's mean α", "mean_alpha"),
        amount("Accuracy", "pass_accuracy", ".0%"),
        amount("Difficulty", "mean_difficulty", ".0%"),
        text("Left out", "reason"),
    )


def correlations(chosen: Selection) -> list[Table]:
    return table(
        "",
        chosen.query("correlations"),
        _season(chosen),
        Column("α against", lambda row: MEASURES[row["measure"]], is_number=False),
        amount("ρ", "rho"),
        limits("rho"),
        amount("Corrected ρ", "simex_rho"),
        limits("simex"),
    )


def paper(chosen: Selection) -> list[Table]:
    return table(
        "Our figures beside the paper's",
        chosen.rows("paper_comparison", "competition_name, position", "measure is null"),
        _season(chosen),
        Column("Figure", lambda row: PAPER_FIGURES[row["figure"]][0], is_number=False),
        Column("Published", lambda row: number(row["paper_value"], PAPER_FIGURES[row["figure"]][1])),
        Column("Here", lambda row: number(row["our_value"], PAPER_FIGURES[row["figure"]][1])),
        note="Yamamoto, Table S-II.",
    )


def tracking(chosen: Selection) -> list[Table]:
    scores = chosen.con.sql("from tracked_model_scores where model != 'blocking' order by mse").pl()
    passers = chosen.query("tracked_passers", match_id=chosen.tracked_id)
    return table(
        "The models, on all tracked matches",
        scores,
        Column("Model", lambda row: TRACKED_MODELS[row["model"]], is_number=False),
        amount("Passes", "pass_count", ".0f"),
        amount("AUC", "auc"),
        limits("auc"),
        amount("Brier score", "mse", ".3f"),
        note="No pass is scored by a model that was trained on it.",
    ) + table(
        "The busiest passers",
        passers,
        text("Player", "player_name"),
        text("Team", "team_name"),
        amount("Passes", "attempts", ".0f"),
        amount("Completed", "completed", ".0f"),
        amount("Expected", "expected", ".1f"),
        amount("Took the safest option", "safest_share", ".0%"),
    )


def quality(chosen: Selection) -> list[Table]:
    failed = chosen.con.sql("from quality_results where not success order by severity, expectation").pl()
    return [
        *table(
            "Checks that did not pass, in the whole warehouse",
            failed,
            text("Check", "description"),
            text("Kind", "severity"),
            amount("Rows", "unexpected_count", ".0f"),
        ),
        *table(
            "First halves left out",
            chosen.query("exclusions"),
            text("Reason", "reason"),
            amount("First halves", "side_count", ".0f"),
            note="As in the paper, a team with a substitution in the first half is left out, and its opponent stays.",
        ),
        *table(
            "Tracked passes that are not scored",
            chosen.query("unscored", match_id=chosen.tracked_id, has_tracking=chosen.has_tracking),
            text("Reason", "reason"),
            amount("Passes", "pass_count", ".0f"),
        ),
        *table(
            "Files missing or skipped",
            chosen.query("problems", is_everything=chosen.is_everything),
            text("Problem", "kind"),
            amount("Files", "file_count", ".0f"),
            text("For example", "example"),
            note="The table load_problems has them all.",
        ),
    ]


def xpass_scores(chosen: Selection) -> list[Table]:
    rows, sample = chosen.model_rows("xpass_scores", "model_name")
    return table(
        sample,
        rows,
        Column("Model", lambda row: XPASS_MODELS[row["model_name"]], is_number=False),
        amount("Passes", "pass_count", ".0f"),
        amount("AUC", "auc", ".3f"),
        amount("Log loss", "log_loss", ".3f"),
        amount("Brier score", "brier_score", ".3f"),
        amount("Outcome predicted", "accuracy", ".1%"),
        note="A failed pass's flight ends where it was cut out, which flatters the first model. It measures "
        "difficulty, as in the paper. Players are judged by the second.",
    )


def _season(chosen: Selection) -> Column:
    names = dict(chosen.seasons)
    return Column("Season", lambda row: names[row["season"]], is_number=False)

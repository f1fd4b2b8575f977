"""The answers that open the report, worked out from the warehouse's own tests and intervals."""

from typing import Any, NamedTuple

import polars as pl

from warehouse.report.selection import Selection
from warehouse.report.wording import MEASURES, NOT_CORRELATED, count, estimate, halves, number, p_value

SIGNIFICANT = 0.05
# What a rising and a falling measure say of the passes.
DIRECTIONS = {"pass_accuracy": ("more accurate", "less accurate"), "mean_difficulty": ("harder", "easier")}


class Answer(NamedTuple):
    question: str
    verdict: str
    detail: str
    section: str
    # How to get an answer that is missing. Unlike the others, it holds no names.
    remedy: str = ""


def answers(chosen: Selection) -> list[Answer]:
    leagues = chosen.rows("league_alpha", "mean_alpha, season")
    if len(leagues):
        first = _match(chosen) if chosen.match else _team(chosen) if chosen.team else _leagues(chosen, leagues)
        return [first, _differences(chosen, leagues), _correlations(chosen), _quality(chosen)]
    return [*(_tracking(chosen) if chosen.has_tracking else []), _quality(chosen)]


def teams_verdict(teams_p_value: float | None) -> str:
    if teams_p_value is None:
        return "Not tested"
    return "Teams differ" if teams_p_value < SIGNIFICANT else "No clear difference"


def _leagues(chosen: Selection, leagues: pl.DataFrame) -> Answer:
    names = dict(chosen.seasons)
    ((network_count, mean_alpha),) = chosen.query("totals")["network_count", "mean_alpha"].rows()
    detail = f"The mean of {halves(network_count)}."
    if len(leagues) > 1:
        ends = (f"{number(row['mean_alpha'])} ({names[row['season']]})" for row in leagues[[0, -1]].to_dicts())
        detail += f" Seasons range from {' to '.join(ends)}."
    elif len(teams := chosen.query("teams").to_dicts()) > 1:
        top, bottom = teams[0], teams[-1]
        detail += f" Highest: {top['team_name']}, {_alpha(top)}. Lowest: {bottom['team_name']}, {_alpha(bottom)}."
        if top["shrunk_low"] is not None and teams[1]["alpha"] >= top["shrunk_low"]:
            detail += f" The lead over {teams[1]['team_name']} may be luck."
    return Answer("How concentrated is the passing?", f"α = {number(mean_alpha)}", detail, "teams")


def _team(chosen: Selection) -> Answer:
    assert chosen.team
    question = "How concentrated is this team's passing?"
    seasons = chosen.query("teams").rows_by_key("season", named=True, unique=True)
    season = next((season for season in chosen.seasons if season.id in seasons), None)
    if season is None:
        return Answer(question, "Not analysed", "All its first halves are left out.", "quality")
    row = seasons[season.id]
    detail = (
        f"Place {row['alpha_rank']} of {count(row['team_count'], 'team')} in {season.name}, whose mean is "
        f"{number(row['league_alpha'])}. From {halves(row['network_count'])}, the estimate is {_alpha(row)}."
    )
    return Answer(question, f"α = {number(row['alpha'])}", detail, "teams")


def _match(chosen: Selection) -> Answer:
    sides = chosen.query("match_sides").to_dicts()
    details = [
        f"{side['team_name']} is left out: {side['reason']}."
        if side["reason"]
        else f"{side['team_name']}: {number(side['alpha_var'])} from {side['pass_count']:,} passes, "
        f"against a mean of {number(side['mean_alpha'])} that season."
        for side in sides
    ]
    values = [number(side["alpha_var"]) for side in sides if not side["reason"]]
    verdict = f"α = {' and '.join(values)}" if values else "Not analysed"
    return Answer("How concentrated was the first half's passing?", verdict, " ".join(details), "match")


def _alpha(team: dict[str, Any]) -> str:
    return estimate(team["alpha"], team["shrunk_low"], team["shrunk_high"])


def _differences(chosen: Selection, leagues: pl.DataFrame) -> Answer:
    question = "Do the season's teams differ?" if chosen.match else "Do the teams differ?"
    clearest = chosen.query("differences", significant=SIGNIFICANT)
    if clearest.is_empty():
        remedy = "Run `toolkit estimate`. The test needs a team with two analysed first halves in one season."
        return Answer(question, "Not tested", "", "teams", remedy)
    season, chance, tested, differing = clearest.row(0)
    name = dict(chosen.seasons)[season]
    if len(leagues) == 1:
        finding = "are larger than luck would give" if differing else "could be luck"
        detail = f"The gaps between the teams of {name} {finding} ({p_value(chance)})."
        return Answer(question, "Yes" if differing else "Not clearly", detail, "teams")
    detail = (
        "By the Kruskal-Wallis test at 5%: luck alone would flag one season in twenty. "
        f"The evidence is strongest in {name} ({p_value(chance)})."
    )
    return Answer(question, f"In {differing} of {count(tested, 'season')}", detail, "teams")


def _correlations(chosen: Selection) -> Answer:
    question = "What does a higher α go with?"
    results = {row["measure"]: row for row in chosen.query("correlations").to_dicts()}
    if not results:
        return Answer(question, "Not worked out", "", "teams", NOT_CORRELATED)
    findings, details = [], []
    for measure, label in MEASURES.items():
        if not (row := results.get(measure)):
            continue
        seasons, rising, falling = row["season_count"], row["rising_count"], row["falling_count"]
        # A finding needs an interval clear of zero in most seasons.
        if max(rising, falling) > seasons / 2:
            findings.append(DIRECTIONS[measure][falling > rising])
        if seasons == 1:
            details.append(f"With {label}, ρ = {estimate(row['rho'], row['rho_low'], row['rho_high'])}.")
        else:
            usual, other = ("falls", "rises") if falling > rising else ("rises", "falls")
            most, least = max(rising, falling) or "none", min(rising, falling) or "none"
            details.append(
                f"{label.capitalize()} clearly {usual} in {most} of {seasons} seasons and {other} in {least}."
            )
    verdict = f"{', '.join(findings).capitalize()} passes" if findings else "Nothing clearly"
    return Answer(question, verdict, " ".join(details), "correlations")


def _tracking(chosen: Selection) -> list[Answer]:
    return [
        Answer(
            "How well does xPass tell which passes arrive?",
            f"AUC {number(row['auc'])}",
            f"{estimate(row['auc'], row['auc_low'], row['auc_high'])} on all {row['pass_count']:,} scored passes, "
            "none scored by a model trained on it. Guessing gives 0.50.",
            "tracking",
        )
        for row in chosen.con.sql("from tracked_model_scores where model = 'full' and auc is not null").pl().to_dicts()
    ]


def _quality(chosen: Selection) -> Answer:
    totals = chosen.query("totals").row(0, named=True)
    details = []
    if chosen.seasons:
        details.append(f"{totals['network_count']:,} of {halves(totals['side_count'])} are analysed.")
    if totals["absent_count"]:
        details.append(f"{count(totals['absent_count'], 'listed match is', 'listed matches are')} not loaded.")
    if totals["skipped_count"]:
        details.append(f"{count(totals['skipped_count'], 'file')} could not be read.")
    if totals["broken_count"]:
        details.append("A rule that must always hold is broken: build the warehouse again.")
    verdict = f"{totals['passed_count']} of {totals['check_count']} checks pass"
    return Answer("Is the data sound?", verdict, " ".join(details), "quality")

"""The tracking views against independent answers, and each quality rule failing."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import pypolar
from loaders.errors import UsageError
from warehouse import schema
from warehouse.tracking import pass_picture, scoring

BREAKAGES = {
    "given_frames_are_near_their_events": "update _tracking.events set frame = 1, seconds = seconds + 60",
    "most_tracked_passes_are_scored": "delete from _tracking.candidates where pass_id < '5'",
    "synchronised_kicks_keep_their_order": "update _tracking.kicks set kick_frame = 0 where pass_id = '5'",
    "tracked_passes_are_unique": "insert into _tracking.events from _tracking.events limit 1",
    "tracked_passes_have_xpass_or_reason": "delete from _tracking.scores where pass_id = '5'",
    "tracked_probabilities_are_in_range": "update _tracking.scores set xpass = 'nan' where pass_id = '5'",
    "tracked_targets_are_team_mates": "update _tracking.candidates set target_id = 'reds-2' where pass_id = '5'",
}


@pytest.fixture(scope="module")
def scored(con):
    return con.sql("from tracked_passes where xpass is not null order by match_id, pass_index").pl()


@pytest.mark.parametrize("rule", sorted(path.stem for path in (schema.SQL / "checks/tracking").glob("*.sql")))
def test_each_rule_holds_and_can_fail(draft, rule):
    query = schema.statement(f"checks/tracking/{rule}")
    assert draft.sql(query).fetchall() == []
    draft.execute(BREAKAGES[rule])
    assert draft.sql(query).fetchall()


def test_auc_its_interval_and_the_errors_are_the_textbooks(con, scored):
    outcome, xpass = scored["is_complete"].to_numpy(), scored["xpass"].to_numpy()
    wins = (np.sign(xpass[outcome, None] - xpass[~outcome]) + 1) / 2
    auc, mse = wins.mean(), ((xpass - outcome) ** 2).mean()
    error = np.sqrt(sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1)))
    low, high = stats.logistic.cdf(stats.logistic.ppf(auc) + np.array([-1.96, 1.96]) * error / auc / (1 - auc))
    rows = con.table("tracked_model_scores").pl()
    full = rows.filter(model="full").select("auc", "auc_low", "auc_high", "mse", "brier_skill").row(0)
    assert full == pytest.approx((auc, low, high, mse, 1 - mse / outcome.var()))
    simpler = rows.filter(pl.col("model").is_in(["receiver_agnostic", "event_only", "constant"]))
    assert (simpler["auc"] < auc - 0.1).to_list() == [True] * 3


def test_receiver_accuracy_has_wilsons_interval(con, scored):
    hits = (scored["estimated_target_id"] == scored["recipient_id"]).drop_nulls()
    interval = stats.binomtest(hits.sum(), len(hits)).proportion_ci(method="wilson")
    row = con.sql("select * exclude (rule) from tracked_receiver_scores where rule = 'most_likely'").fetchall()[0]
    assert row == pytest.approx((len(hits), hits.sum(), hits.mean(), *interval), abs=1e-4)


def test_players_and_teams_add_up_their_passes(con, scored):
    sums = {
        "attempts": pl.len(),
        "expected": pl.col("xpass").sum(),
        "over_performance": (pl.col("is_complete") - pl.col("xpass")).mean(),
        "risk": 1 - pl.col("xpass").mean(),
    }
    for level in "player", "team":
        expected = scored.group_by(f"{level}_id").agg(**sums).sort(f"{level}_id")
        found = con.sql(f"from tracked_{level}_passing order by {level}_id").pl()
        assert found[list(sums)].to_numpy() == pytest.approx(expected[list(sums)].to_numpy())


def test_each_scored_pass_has_an_option_for_every_team_mate_and_is_set_against_them(con, scored):
    keys = "match_id", "pass_id"
    options = con.table("pass_options").pl().group_by(keys)
    options = options.agg(
        count=pl.col("target_id").n_unique(), best=pl.max("xpass"), chosen=pl.col("xpass").filter("is_chosen").item()
    )
    rows = con.table("tracked_decisions").pl().join(options, on=keys)
    assert rows["count"].to_list() == [10] * scored.height
    assert (rows["choice_risk"] == rows["best"] - rows["chosen"]).all()
    assert (rows["execution_loss"] == rows["chosen"] - rows["xpass"]).all()
    assert rows["execution_loss"].min() >= 0


def test_a_matchs_own_outcomes_do_not_move_its_scores(draft):
    def scores():
        return draft.sql("select match_id, list(xpass order by pass_index) from tracked_passes group by 1").pl()

    before = dict(scores().rows())
    draft.execute("update _tracking.events set is_complete = not is_complete where match_id = 'simulated-0'")
    scoring.score_passes(draft)
    after = dict(scores().rows())
    assert after["simulated-0"] == before["simulated-0"]
    assert after["simulated-1"] != before["simulated-1"]


def test_importance_is_led_by_the_physics(con):
    rows = con.sql("select feature_group from tracked_importance group by 1 order by sum(mean_abs_shap) desc")
    assert rows.fetchall()[0] == ("physics",)


def stretch_first_half(draft):
    """Makes the game's three minutes look like a whole half."""
    draft.execute("update _tracking.periods set end_seconds = 2700, tracked_seconds = 2700")
    draft.execute("update _tracking.events set seconds = seconds * 16")


def test_a_whole_first_half_gets_its_alpha(draft, game):
    query = "select reason, pass_count, alpha_var from tracked_alpha where team_id = 'reds'"
    assert draft.sql(query).fetchall() == [("the first half is not all there", None, None)]
    stretch_first_half(draft)
    is_outfield = pl.col("player_id", "recipient_id").str.contains(r"^reds-(1\d|[2-9])$")
    edges = game[0].passes.filter(is_outfield, period=1).select(pl.concat_str("player_id", pl.lit(">"), "recipient_id"))
    alpha = pypolar.alpha_var(pypolar.multiplicities(edges.to_series().rank("dense").to_numpy()))
    assert draft.sql(query).fetchall() == [(None, edges.height, pytest.approx(alpha))]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            "insert into _tracking.players values ('simulated-0', 'reds', null, 'reds-12', null, false); "
            "insert into _tracking.appearances values ('simulated-0', 1, 'reds-12', 1)",
            "substitution in the first half",
        ),
        ("delete from _tracking.appearances where player_id = 'reds-5'", "no starting eleven"),
        ("update _tracking.events set recipient_id = null where pass_id < '3'", "too few completed passes name"),
    ],
)
def test_a_half_that_is_no_network_says_why(draft, change, reason):
    stretch_first_half(draft)
    draft.execute(change)
    ((found, alpha),) = draft.sql("select reason, alpha_var from tracked_alpha where team_id = 'reds'").fetchall()
    assert (found[: len(reason)], alpha) == (reason, None)


def test_a_picture_has_everything_to_draw_a_pass(con, scored):
    row = scored.filter("is_complete", ~pl.col("is_high")).row(0, named=True)
    picture = pass_picture(con, row["match_id"], row["pass_id"])
    assert dict(picture.players["role"].value_counts().rows()) == {"passer": 1, "target": 1, "mate": 9, "opponent": 11}
    assert (picture.circles.height, picture.options.height) == (88, 10)
    early = (
        each.filter(pl.col("seconds").is_close(0.4))["x", "y"].row(0) for each in (picture.observed, picture.modelled)
    )
    assert next(early) == pytest.approx(next(early), abs=0.5)
    with pytest.raises(UsageError, match="has no tracked pass nil"):
        pass_picture(con, row["match_id"], "nil")

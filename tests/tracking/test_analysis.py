"""One match through the physics: simulated truth, what must not leak, and imperfect tracking."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from loaders.errors import ToolkitError
from loaders.tracking.simulated import simulate_match
from loaders.tracking.sources import find_matches
from loaders.tracking.tables import write_match
from pypolar.tracking.xpass import BLOCKING, FEATURE_SETS
from warehouse.tracking import scoring, store
from warehouse.tracking.analysis import analyse

IS_BALL = pl.col("player_id").is_null()
FEATURES = list({feature.name for feature in FEATURE_SETS["full"] + BLOCKING})


@pytest.fixture(scope="module")
def half(clip):
    """The clip's first half with its kick frames given, and its truth."""
    match, truth = clip
    passes = match.passes.with_columns(frame=truth["kick_frame"]).filter(period=1)
    return replace(match, frames=match.frames.filter(period=1), passes=passes), truth[: passes.height]


@pytest.fixture(scope="module")
def clean(half):
    return analyse(half[0])


def stored(draft, match):
    store.replace_match(draft, "case", analyse(match))
    return draft.sql("from tracked_passes where match_id = 'case' order by pass_index").pl()


def test_kicks_targets_and_blocks_are_the_simulators(con, game):
    match, truth = game
    found = con.sql("from tracked_passes where match_id = ? and xpass is not null", params=[match.match_id]).pl()
    found = found.join(truth, on="pass_id", suffix="_true")
    assert found.height > 0.95 * truth.height
    assert ((found["kick_frame"] - found["kick_frame_true"]).abs() <= 1).mean() > 0.95
    shares = found.group_by("is_complete").agg((pl.col("estimated_target_id") == pl.col("target_id_true")).mean())
    assert shares["estimated_target_id"].min() > 0.8
    assert found.filter("is_blocked_true")["is_blocked"].mean() > 0.6
    assert found.filter(~pl.col("is_blocked_true"))["is_blocked"].mean() < 0.03
    directions = found.select("team_id", "period", "attack_direction").unique().sort("team_id", "period")
    assert directions.rows() == [("blues", 1, -1), ("blues", 2, 1), ("reds", 1, 1), ("reds", 2, -1)]


def test_neither_the_outcome_nor_the_recipient_reaches_a_target_or_a_feature(half, clean):
    match, _ = half
    goalkeeper = pl.col("player_id").str.replace(r"\d+", "1")
    found = analyse(replace(match, passes=match.passes.with_columns(~pl.col("is_complete"), recipient_id=goalkeeper)))
    assert_frame_equal(*(each["candidates"].select("target_id", "is_chosen", *FEATURES) for each in (found, clean)))


def test_where_the_ball_goes_after_its_first_frames_changes_no_feature(half, clean):
    match, truth = half
    kick = clean["kicks"].filter("is_complete")["kick_frame"][0]
    # A touch is told from the 0.24 s that follow it.
    frames = match.frames.with_columns(
        pl.when(pl.col("frame") > kick + 17).then(-pl.col("y")).otherwise("y").alias("y")
    )
    found = analyse(replace(match, frames=frames, passes=match.passes.filter(frame=kick)))["candidates"]
    expected = clean["candidates"].filter(pass_id=truth.filter(kick_frame=kick)["pass_id"][0])
    assert_frame_equal(*(each.select("target_id", "is_chosen", *FEATURES) for each in (found, expected)))


def test_targets_that_only_completed_passes_have_are_not_used(half):
    match, truth = half
    given = match.passes.with_columns(is_complete=pl.int_range(pl.len()) % 2 == 0, target_id=truth["target_id"])
    found = analyse(replace(match, passes=given.with_columns(pl.when("is_complete").then("target_id"))))
    assert found["events"]["target_id"].is_null().all()


@pytest.mark.parametrize("rate", [10, 50])
def test_other_frame_rates(rate):
    match, truth = simulate_match(2, minutes=1.5, periods=1, frame_rate=rate)
    found = analyse(match)["kicks"].join(truth, on="pass_id", suffix="_true")
    assert found.height == truth.height
    assert ((found["kick_frame"] - found["kick_frame_true"]).abs() / rate <= 0.1).mean() > 0.9
    assert (found["estimated_target_id"] == found["target_id_true"]).mean() > 0.8


def test_a_patchy_ball_with_no_height_and_a_substitute_still_give_the_targets(draft, half, clean):
    match, _ = half
    players = pl.concat([match.players, match.players[-1].with_columns(player_id=pl.lit("substitute"))])
    is_replaced = (pl.col("player_id") == "greens-1") & (pl.col("frame") > 500)
    frames = match.frames.filter(~IS_BALL | (pl.col("frame") % 3 > 0)).with_columns(
        z=None, player_id=pl.when(is_replaced).then(pl.lit("substitute")).otherwise("player_id")
    )
    passes = match.passes.with_columns(frame=pl.lit(None, pl.Int64))
    found = stored(draft, replace(match, players=players, frames=frames, passes=passes))
    assert found["estimated_target_id"].to_list() == clean["kicks"]["estimated_target_id"].to_list()
    assert found["reason"].is_null().all()


def test_a_pass_that_cannot_be_scored_keeps_its_row_with_the_reason(draft, half):
    match, _ = half
    rows = match.passes.with_columns(kind=pl.lit("open_play")).rows(named=True)
    rows[0] |= {"kind": "throw_in"}
    rows[1] |= {"frame": 99_999}
    rows[2] |= {"frame": None, "player_id": "golds-1", "recipient_id": None}
    rows[-1] |= {"frame": None, "seconds": 500.0}
    frame = pl.col("frame")
    is_hidden = (IS_BALL & frame.is_between(rows[3]["frame"] + 1, rows[3]["frame"] + 12)) | (
        (frame == rows[4]["frame"]) & (IS_BALL | (pl.col("player_id") == rows[4]["player_id"]))
    )
    passes = pl.DataFrame(rows, match.passes.schema)
    found = stored(draft, replace(match, frames=match.frames.filter(~is_hidden), passes=passes))
    assert found["reason"].to_list() == [
        "throw-ins are not scored",
        "the given frame is not in the tracking",
        "no kick by the passer was found near that time",
        "the ball is not tracked after the kick, and no target is given",
        "the passer, all team-mates or all opponents are out of view",
        *[None] * (len(rows) - 6),
        "there is no tracking at that time",
    ]


def test_a_frame_counter_that_jumps_does_not_move_a_given_frame_out_of_a_gap(half):
    match, _ = half
    frame, lost = pl.col("frame"), match.passes["frame"][0]
    frames = match.frames.filter((frame - lost).abs() > 25).with_columns(frame + 10**12 * (frame == frame.max()))
    found = analyse(replace(match, frames=frames, passes=match.passes[:2]))
    assert found["kicks"]["kick_frame"].to_list() == [match.passes["frame"][1]]


def test_a_kind_that_is_not_listed_is_open_play(half):
    match, _ = half
    passes = match.passes[:2].with_columns(kind=pl.Series(["free_kick", "overhead_kick"]))
    found = analyse(replace(match, passes=passes))["candidates"].filter("is_chosen")
    assert found["is_set_piece"].to_list() == [True, False]


def test_lone_snapshots_are_scored_towards_their_given_targets(draft, half):
    match, truth = half
    passes = match.passes.with_columns(truth["target_id"], kind=pl.lit("open_play"))
    is_hidden = (pl.col("frame") == passes["frame"][0]) & pl.col("player_id").eq_missing(passes["target_id"][0])
    frames = match.frames.filter(pl.col("frame").is_in(passes["frame"].implode()), ~is_hidden)
    for table in store.MATCH_TABLES:
        draft.execute(f"delete from _tracking.{table}")
    stored(draft, replace(match, frames=frames, passes=passes))
    scoring.score_passes(draft)
    found = draft.sql("from tracked_passes order by pass_index").pl()
    assert found["reason"][0] == "the target is out of view"
    assert found["target_id"][1:].to_list() == truth["target_id"][1:].to_list()
    assert found["xpass"][1:].is_between(0, 1).all(ignore_nulls=False)
    assert found.select("scored_by", "is_flight_observed", "estimated_target_id")[1:].unique().rows() == [
        ("other minutes", False, None)
    ]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(8))
def test_absurd_numbers_are_refused_or_leave_each_pass_a_finite_result_or_a_reason(draft, half, seed, tmp_path):
    rng = np.random.default_rng(seed)
    match = replace(half[0], passes=half[0].passes[:2])
    name = ("frames", "passes")[seed % 2]
    table = getattr(match, name)
    column = rng.choice(table.select(pl.selectors.numeric()).columns)
    value = rng.choice([np.nan, np.inf, 1e12, -1e308, 0])
    is_hit = pl.Series(np.arange(table.height) % rng.choice([2, 1000]) == 0)
    table = table.with_columns(pl.when(is_hit).then(value).otherwise(column).alias(column))
    write_match(replace(match, **{name: table}), tmp_path)
    try:
        found = stored(draft, find_matches([tmp_path])[0].read())
    except ToolkitError as error:
        assert str(tmp_path) in str(error)
    else:
        assert (found["reason"].is_null() == found["distance"].is_between(0, 200).fill_null(False)).to_list() == [
            True
        ] * 2

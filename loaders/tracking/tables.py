"""One match in the provider-neutral tracking tables, and the rules that it must meet."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from loaders.errors import ToolkitError

Schema = dict[str, type[pl.DataType]]
REQUIRED: dict[str, Schema] = {
    "players": {"match_id": pl.String, "team_id": pl.String, "player_id": pl.String, "is_goalkeeper": pl.Boolean},
    "frames": {
        "match_id": pl.String,
        "period": pl.Int32,
        "frame": pl.Int64,
        "seconds": pl.Float64,
        "player_id": pl.String,
        "x": pl.Float64,
        "y": pl.Float64,
    },
    "passes": {
        "match_id": pl.String,
        "pass_id": pl.String,
        "period": pl.Int32,
        "seconds": pl.Float64,
        "player_id": pl.String,
        "is_complete": pl.Boolean,
    },
}
OPTIONAL: dict[str, Schema] = {
    "players": {"player_name": pl.String, "team_name": pl.String, "is_simulated": pl.Boolean},
    "frames": {"z": pl.Float64, "vx": pl.Float64, "vy": pl.Float64},
    "passes": {
        "recipient_id": pl.String,
        "x": pl.Float64,
        "y": pl.Float64,
        "kind": pl.String,
        "is_high": pl.Boolean,
        "length_class": pl.String,
        "frame": pl.Int64,
        "target_id": pl.String,
    },
}
SET_PIECES = ("free_kick", "goal_kick", "corner_kick", "kick_off", "penalty")
LENGTH_CLASSES = ("short", "medium", "long")
# The largest pitch that the laws allow, and a little run-off.
MAX_X, MAX_Y, MAX_Z = 63.0, 48.0, 40.0
# Faster than any sprinter, in m/s.
MAX_SPEED = 13.0
# Beyond these a value is no measurement, but a tracker's fault or a code for "not seen", such as -9999.
WILD = {"x": 80.0, "y": 60.0, "z": 60.0, "vx": 50.0, "vy": 50.0}
# Well above 130 minutes at 50 Hz, and two whole squads.
MAX_FRAMES, MAX_PLAYERS, MAX_PASSES = 500_000, 80, 5_000
MAX_PERIODS, MAX_PERIOD_SECONDS, MAX_FRAME_RATE = 10, 3 * 3600, 120


@dataclass(frozen=True)
class Match:
    """Each table has all its columns, the optional ones null where the source lacks them."""

    match_id: str
    players: pl.DataFrame
    frames: pl.DataFrame
    passes: pl.DataFrame

    @property
    def is_simulated(self) -> bool:
        return self.players["is_simulated"].any()


def make_match(
    match_id: str, players: pl.DataFrame, frames: pl.DataFrame, passes: pl.DataFrame, source: object
) -> Match:
    """A checked match from typed tables, which need no `match_id` column. `source` is what errors name."""
    players, frames, passes = (
        _complete(table.with_columns(match_id=pl.lit(match_id)), REQUIRED[name] | OPTIONAL[name])
        for name, table in zip(REQUIRED, (players, frames, passes), strict=True)
    )
    # A row with no position is an object that was not seen.
    frames = frames.with_columns(map(_without_code, WILD)).drop_nulls(["x", "y"])
    # Providers with no ball height fill the column with a constant.
    heights = pl.col("z").filter(pl.col("player_id").is_null())
    frames = frames.with_columns(pl.when(heights.min() < heights.max()).then("z"))
    # Times in whole seconds can tie. Ids then count up: 9 before 10.
    passes = passes.sort("period", "seconds", "frame", pl.col("pass_id").str.len_bytes(), "pass_id")
    match = Match(match_id, players.sort("player_id"), frames, passes)
    clock = frames.select("period", "frame", "seconds").unique().sort(pl.all())
    if problem := _size_problem(match, clock) or _key_problem(match) or _clock_problem(clock) or _unit_problem(match):
        raise ToolkitError(f"{source}, match {match_id}: {problem}")
    return Match(match_id, match.players, _without_wild(frames).drop_nulls(["x", "y"]), _without_wild(passes))


def write_match(match: Match, folder: Path | str) -> None:
    """Write the three tables as Parquet, ready for `toolkit tracking`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in REQUIRED:
        getattr(match, name).write_parquet(Path(folder, f"{name}.parquet"))


def _complete(table: pl.DataFrame, schema: Schema) -> pl.DataFrame:
    absent = [pl.lit(None).alias(name) for name in schema if name not in table.columns]
    typed = table.with_columns(absent).select(pl.col(name).cast(dtype) for name, dtype in schema.items())
    return typed.with_columns(
        pl.when(pl.col(name).is_finite()).then(name) for name, dtype in schema.items() if dtype == pl.Float64
    )


def _without_code(name: str) -> pl.Expr:
    """The commonest wild value is the code for "not seen". A bench can have too many rows of it for a quantile."""
    values = pl.col(name)
    return pl.when(values.ne_missing(values.filter(values.abs() > WILD[name]).mode().min())).then(name)


def _without_wild(table: pl.DataFrame) -> pl.DataFrame:
    names = [name for name in WILD if name in table.columns]
    return table.with_columns(pl.when(pl.col(name).abs() <= WILD[name]).then(name) for name in names)


def _size_problem(match: Match, clock: pl.DataFrame) -> str | None:
    for name, count, most in (
        ("players", match.players.height, MAX_PLAYERS),
        ("frames", clock.n_unique(["period", "frame"]), MAX_FRAMES),
        ("passes", match.passes.height, MAX_PASSES),
    ):
        if count == 0:
            places = ", and that x and y are given" if name == "frames" else ""
            return f"it has no {name}. Check that match_id is spelled the same in all three tables{places}."
        if count > most:
            return f"it has {count:,} {name}, and the limit is {most:,}. Give each match its own match_id."
    if len(teams := sorted(match.players["team_id"].unique())) != 2:
        return f"its players belong to {len(teams)} team(s), {teams[:5]}. List two teams, and no officials."
    return None


def _key_problem(match: Match) -> str | None:
    for name, key in ("players", ["player_id"]), ("passes", ["pass_id"]), ("frames", ["period", "frame", "player_id"]):
        keys = getattr(match, name).select(key)
        if keys.n_unique() < keys.height:
            repeated = keys.filter(keys.is_duplicated()).row(0, named=True)
            return f"{name} has more than one row for {repeated}. Remove the repeats."
    if (match.passes["period"] < 1).any():
        return "passes has a period below 1. Number the halves 1 and 2."
    known = set(match.players["player_id"])
    for name, column in (
        ("frames", "player_id"),
        *(("passes", f"{role}_id") for role in ("player", "recipient", "target")),
    ):
        if unknown := sorted(set(getattr(match, name)[column].drop_nulls().unique()) - known):
            ball = " The ball's rows have an empty player_id." if name == "frames" else ""
            return (
                f"{name} has the {column} '{unknown[0]}', which players lacks. Add that player or drop the rows.{ball}"
            )
    return None


def _clock_problem(clock: pl.DataFrame) -> str | None:
    is_stuck = (pl.col("period").diff() == 0) & ((pl.col("frame").diff() == 0) | (pl.col("seconds").diff() <= 0))
    if (stuck := clock.filter(is_stuck)).height:
        return (
            f"seconds do not rise with the frame at frame {stuck['frame'][0]} of period {stuck['period'][0]}. "
            "Give each frame one time, in seconds from the start of its period, with its decimals."
        )
    periods = clock.group_by("period", maintain_order=True).agg(
        start=pl.col("seconds").min(), end=pl.col("seconds").max(), step=pl.col("seconds").diff().median()
    )
    if periods.height > MAX_PERIODS:
        return f"frames has {periods.height:,} periods, and the limit is {MAX_PERIODS}. Number the halves 1 and 2."
    for period, start, end, step in periods.rows():
        # Times that are rounded to a millisecond make the usual step up to that much shorter.
        if end - start > MAX_PERIOD_SECONDS or (step and step < 1 / MAX_FRAME_RATE - 0.001):
            return (
                f"the frames of period {period} are {step:g} apart and run from {start:g} to {end:g}. Give their time "
                f"in seconds, with at most {MAX_FRAME_RATE} frames a second and {MAX_PERIOD_SECONDS // 3600} hours."
            )
    return None


def _unit_problem(match: Match) -> str | None:
    frames = match.frames
    # Quantiles, so that a few wild points condemn nothing.
    low_x, high_x, low_y, high_y, high_z, high_speed = frames.select(
        *(pl.col(axis).quantile(share).alias(f"{axis}{share}") for axis in "xy" for share in (0.02, 0.98)),
        pl.col("z").filter(pl.col("player_id").is_null()).quantile(0.98).fill_null(0),
        (pl.col("vx") ** 2 + pl.col("vy") ** 2)
        .filter(pl.col("player_id").is_not_null())
        .quantile(0.98)
        .sqrt()
        .fill_null(0),
    ).row(0)
    is_too_wide = max(-low_x, high_x) > MAX_X or max(-low_y, high_y) > MAX_Y
    is_too_narrow = min(high_x - low_x, high_y - low_y) < 5
    if is_too_wide or is_too_narrow or min(low_x, low_y) >= 0:
        return (
            f"x runs from {low_x:g} to {high_x:g} and y from {low_y:g} to {high_y:g}, which is not metres from the "
            "centre spot. Convert them: the goals are near x = -52.5 and 52.5, the touchlines near y = -34 and 34."
        )
    goalkeepers = frames.filter(pl.col("player_id").is_in(match.players.filter("is_goalkeeper")["player_id"].implode()))
    along, across = goalkeepers.select(pl.col("x", "y").abs().median().fill_null(0)).row(0)
    if across > max(along, 20):
        return "the goalkeepers stand at the ends of y. Swap the columns, so that x runs from goal to goal."
    if high_z > MAX_Z:
        return f"the ball's z reaches {high_z:g}, which is not metres. Convert it, or leave the column out."
    if high_speed > MAX_SPEED:
        return f"the players' speed reaches {high_speed:g}, which is not m/s. Convert vx and vy, or leave them out."
    return None

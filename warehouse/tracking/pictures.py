"""Everything needed to draw one tracked pass, as in Anzer and Bauer's Figs. 1 to 4."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

CIRCLE_SECONDS = (0.5, 1.0, 1.5, 2.0)
FLIGHT_STEP = 0.04
# The modelled ball is followed this long past the moment when the target could reach it.
OVERRUN_SECONDS = 0.6


@dataclass(frozen=True)
class PassPicture:
    """In metres from the centre spot. `details["attack_direction"]` says which way the passer's team plays."""

    details: dict[str, Any]  # its row of tracked_passes: kick_x, direction_start, direction_window, meeting_x, ...
    players: "pl.DataFrame"  # its rows of tracked_positions, and `role`: passer, target, mate or opponent
    circles: "pl.DataFrame"  # player_id, role, seconds, x, y, radius: the ground that each player can reach
    observed: "pl.DataFrame"  # seconds, x, y, z of the tracked ball, up to the next touch
    modelled: "pl.DataFrame"  # seconds, x, y, z of the modelled ball
    options: "pl.DataFrame"  # its rows of pass_options, safest first, and each team-mate's x and y


def pass_picture(con: DuckDBPyConnection, match_id: str, pass_id: str) -> PassPicture:
    """The picture of a scored pass."""
    import numpy as np
    import polars as pl

    from pypolar.tracking.flight import Launches, trajectories
    from pypolar.tracking.movement import reach_circles

    def rows(relation: str, order: str) -> pl.DataFrame:
        query = f"from {relation} where match_id = ? and pass_id = ? order by {order}"
        return con.sql(query, params=[str(match_id), str(pass_id)]).pl()

    found = rows("tracked_passes", "pass_id")
    if found.is_empty():
        raise UsageError(f"Match {match_id} has no tracked pass {pass_id}. The table tracked_passes lists them.")
    details = found.row(0, named=True)
    if details["reason"]:
        raise UsageError(f"Pass {pass_id} of match {match_id} has no picture: {details['reason']}. Choose another.")

    roles = {details["player_id"]: "passer", details["target_id"]: "target"}
    side = pl.when(pl.col("team_id") == details["team_id"]).then(pl.lit("mate")).otherwise(pl.lit("opponent"))
    players = rows("tracked_positions", "player_id").with_columns(
        role=pl.col("player_id").replace_strict(roles, default=side)
    )
    horizons = np.array(CIRCLE_SECONDS)
    centre, radius = reach_circles(players["x", "y"].to_numpy(), players["vx", "vy"].to_numpy(), horizons)
    circles = players.select("player_id", "role").join(
        pl.DataFrame({"seconds": horizons}), how="cross", maintain_order="left_right"
    )

    launch = found.select(pl.col("launch_angle").radians(), "launch_speed", "launch_climb").to_numpy().T
    seconds = np.arange(0, details["meeting_seconds"] + OVERRUN_SECONDS, FLIGHT_STEP)
    (flight,) = trajectories(Launches(found["kick_x", "kick_y"].to_numpy(), *launch), seconds)
    places = players.select("x", "y", target_id="player_id")
    return PassPicture(
        details,
        players,
        circles.with_columns(x=centre[..., 0].ravel(), y=centre[..., 1].ravel(), radius=radius.ravel()),
        rows("tracked_flights", "seconds").drop("match_id", "pass_id"),
        pl.DataFrame(np.column_stack([seconds, flight]), ["seconds", "x", "y", "z"], orient="row"),
        rows("pass_options", "option_rank, target_id").join(places, on="target_id", maintain_order="left"),
    )

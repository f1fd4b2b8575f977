"""The words that the report's parts share, and numbers as it writes them."""

from warehouse.steps.correlation import LEAST_NETWORKS

MEASURES = {"pass_accuracy": "pass accuracy", "mean_difficulty": "mean pass difficulty"}
XPASS_MODELS = {"xpass": "xPass, given the whole flight", "xpass_release": "xPass as the ball is struck"}

# How to get what a warehouse lacks.
NEEDS_MATCHES = "Load StatsBomb matches with `toolkit build-warehouse`."
NO_NETWORKS = "No first half is analysed here: `excluded_networks` gives the reasons."
NOT_SCORED = "Run `toolkit xpass`."
NOT_CORRELATED = f"Run `toolkit correlate`. It needs a season with {LEAST_NETWORKS} analysed first halves."


def number(value: float | None, style: str = ".2f") -> str:
    return "–" if value is None else format(float(value), f"z,{style}").replace("-", "−")


def chance(value: float) -> str:
    """No pass is certain, however it rounds."""
    return ">99%" if value >= 0.995 else "<1%" if value <= 0.005 else f"{value:.0%}"


def interval(low: float | None, high: float | None) -> str:
    return "–" if low is None or high is None else f"{number(low)} to {number(high)}"


def estimate(value: float | None, low: float | None, high: float | None) -> str:
    return number(value) + ("" if low is None or high is None else f" (95% interval {interval(low, high)})")


def p_value(value: float | None) -> str:
    return "–" if value is None else "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def count(amount: int, one: str, many: str = "") -> str:
    return f"{amount:,} {one if amount == 1 else many or one + 's'}"


def halves(amount: int) -> str:
    return count(amount, "first half", "first halves")

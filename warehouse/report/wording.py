"""Numbers as the report writes them."""

MEASURES = {"pass_accuracy": "pass accuracy", "mean_difficulty": "mean pass difficulty"}
XPASS_MODELS = {"xpass": "xPass, given the whole flight", "xpass_release": "xPass as the ball is struck"}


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

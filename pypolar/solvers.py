"""Compiled root finding for the estimators that have no closed form.

A sequence is given by its multiplicities: for each pass, how often its edge has been used, that pass included. No
loop or array here has size M.
"""

import math

from pypolar.arguments import Floats, Integers
from pypolar.parallel import kernel, summing_kernel

LEAST_SQUARES, LIKELIHOOD, LOWER_LIMIT, UPPER_LIMIT = range(4)
Z_95 = 1.959963984540054


@summing_kernel
def _squared_error_slopes(alpha: float, multiplicities: Integers, edge_count: float) -> tuple[float, float]:
    """The first two derivatives in α of -Σ (m(τ) - m_data(τ))² / 2.

    Eq. (1) is followed pass by pass as the expected number of repeats, τ - m(τ), which keeps its digits for large M.
    """
    repeats = rate = bend = slope = curvature = 0.0
    seen = 0
    for t in range(len(multiplicities)):
        total = edge_count + alpha * t
        if total <= 1:
            # A negative α has used up every edge: m(τ) is M from here on, whatever α is.
            break
        share = 1 / total
        kept, pull = 1 - share, t * share
        step = (alpha + 1) * pull - repeats * share
        step_rate = (1 - step) * pull - rate * share
        bend = bend * kept - 2 * step_rate * pull
        rate = rate * kept + (1 - step) * pull
        repeats = repeats * kept + (alpha + 1) * pull
        seen += multiplicities[t] > 1
        slope += (seen - repeats) * rate
        curvature += (seen - repeats) * bend - rate * rate
    return slope, curvature


@summing_kernel
def _log_likelihood(alpha: float, multiplicities: Integers, edge_count: float) -> tuple[float, float, float]:
    """Σ log((1 + αk) / (1 + αt / M)) over the passes, k being the edge's earlier uses, and two derivatives in α."""
    value = slope = curvature = 0.0
    count, per_edge = len(multiplicities), 1 / edge_count
    # Multiplying is far cheaper than a log for every pass, so take one log for as many as cannot overflow.
    block = max(1, int(700 / math.log(2 + (alpha if alpha >= 0 else 1.0) * count)))
    for start in range(0, count, block):
        part = multiplicities[start : start + block]
        product = 1.0
        for offset in range(len(part)):
            earlier, average = part[offset] - 1.0, (start + offset) * per_edge
            weight, average_weight = 1 + alpha * earlier, 1 + alpha * average
            inverse = 1 / (weight * average_weight)
            gain, loss = earlier * average_weight * inverse, average * weight * inverse
            slope += gain - loss
            curvature += (loss - gain) * (loss + gain)
            product *= weight * weight * inverse
        value += math.log(product)
    return value, slope, curvature


@kernel
def _root(
    equation: int, alpha: float, low: float, high: float, level: float, multiplicities: Integers, edge_count: float
) -> float:
    """Newton's method from `alpha`, kept within a shrinking bracket. Where there is no root, it ends at `low`."""
    floor = low
    for _ in range(500):
        if not low < alpha < high:
            alpha = (low + high) / 2 if high < math.inf else 2 * abs(low) + 1
        if equation == LEAST_SQUARES:
            value, slope = _squared_error_slopes(alpha, multiplicities, edge_count)
        else:
            height, value, slope = _log_likelihood(alpha, multiplicities, edge_count)
            if equation != LIKELIHOOD:
                side = 1.0 if equation == UPPER_LIMIT else -1.0
                value, slope = side * (height - level), side * value
        if value > 0:
            low = alpha
        else:
            high = alpha
        # Close to zero, a long sequence can tell apart values of α as small as M / T.
        scale = abs(alpha) + min(1.0, edge_count / len(multiplicities))
        step = -value / slope
        if slope < 0 and abs(step) < 1e-5 * scale:
            return max(alpha + step, floor)
        if high - low < 1e-13 * scale:
            break
        alpha += step
    return low


@kernel
def solve(equation: int, multiplicities: Integers, starts: Integers, edge_counts: Floats, results: Floats) -> None:
    """Fit the sequences that begin at `starts`. A result of three columns also gets the likelihood's interval."""
    for row in range(len(results)):
        sequence = multiplicities[starts[row] : starts[row + 1]]
        count, edge_count = len(sequence), edge_counts[row]
        pairs = most = 0
        for t in range(count):
            pairs += sequence[t] - 1
            most = max(most, sequence[t])
        # Below -1 / most the busiest edge would be left with a negative weight.
        floor = -1.0 if equation == LEAST_SQUARES else -1 / most
        if most == count:
            alpha = math.inf
        elif most == 1:
            alpha = floor
        else:
            same_edge = 2 * pairs / (count * (count - 1.0))
            guess = (edge_count * same_edge - 1) / (1 - same_edge)
            alpha = _root(equation, guess, floor, math.inf, 0.0, sequence, edge_count)
        results[row, 0] = alpha
        if results.shape[1] == 1:
            continue
        if most == count:
            # One edge took every pass. The likelihood rises for ever, toward this height.
            height, reach = (count - 1) * math.log(edge_count), math.inf
        else:
            height, _, curvature = _log_likelihood(alpha, sequence, edge_count)
            reach = Z_95 / math.sqrt(abs(curvature))
        for column in range(1, 3):
            if column == 1:
                limit, guess, low, high = LOWER_LIMIT, alpha - 0.85 * reach, floor, alpha
            else:
                limit, guess, low, high = UPPER_LIMIT, alpha + 1.2 * reach, alpha, math.inf
            if low < high:
                low = _root(limit, guess, low, high, height - Z_95**2 / 2, sequence, edge_count)
            results[row, column] = low

"""The mathematics of both papers: arrays in, arrays out."""

from importlib import import_module
from typing import Any

# Imported on first use: Numba and SciPy take a second to load, and most commands need neither.
_MODULES = {
    "urn": ["expected_distinct_edges", "multiplicity_probability", "expected_variance"],
    "estimators": ["multiplicities", "alpha_var", "alpha_m", "alpha_mle", "alpha_mle_interval"],
    "simulation": ["simulate_edges", "simulate_multiplicities", "simulate_alpha_var", "estimation_errors"],
    "order": ["shuffled_alpha_var", "order_p_value"],
    "experiments": ["compare_estimators", "compare_errors"],
    "teams": ["compare_teams"],
    "correlation": ["spearman", "simex"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pypolar' has no attribute '{name}'")
    return getattr(import_module(f"pypolar.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

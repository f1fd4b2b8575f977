"""The great-expectations suites. It has no DuckDB back end, so it is handed small frames."""

import sys
from collections.abc import Iterator

import great_expectations as gx
import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.core import ExpectationValidationResult
from great_expectations.core.result_format import ResultFormat
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from warehouse.quality.rules import Evidence, Result, Scan

Expectations = dict[str, gxe.Expectation]


def _unique(column: str, what: str) -> gxe.Expectation:
    return gxe.ExpectColumnValuesToBeUnique(column=column, description=f"No two rows are the same {what}.")


def _between(column: str, low: float, high: float, description: str) -> gxe.Expectation:
    return gxe.ExpectColumnValuesToBeBetween(column=column, min_value=low, max_value=high, description=description)


def relation_suites() -> dict[str, Expectations]:
    """The invariants of `rules.RELATIONS`."""
    largest = sys.float_info.max
    return {
        "competitions": {"seasons_are_unique": _unique("season", "season")},
        "matches": {"match_ids_are_unique": _unique("match_id", "match")},
        "match_alpha": {
            "networks_are_unique": _unique("network", "team and match"),
            "alpha_is_finite": _between("alpha_var", -1.000001, largest, "α_var is finite and at least −1."),
            "networks_have_two_passes": _between("pass_count", 2, largest, "A network has at least 2 passes."),
            "networks_fit_ninety_edges": _between("distinct_edges", 2, 90, "A network uses 2 to 90 edges."),
            "accuracy_is_a_share": _between("pass_accuracy", 0, 1, "Pass accuracy is from 0 to 1."),
        },
    }


def validate(evidence: Evidence) -> list[Result]:
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(),
        analytics_enabled=False,
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("frame")
    batches = asset.add_batch_definition_whole_dataframe("whole")

    def run(
        name: str, expectations: Expectations, detail: ResultFormat = ResultFormat.BASIC
    ) -> Iterator[ExpectationValidationResult]:
        for key, expectation in expectations.items():
            expectation.meta = {"name": key}
        columns, rows = evidence[name]
        frame = pd.DataFrame(rows, columns=columns)
        suite = gx.ExpectationSuite(name, expectations=list(expectations.values()))
        outcomes = batches.get_batch({"dataframe": frame}).validate(suite, result_format=detail).results
        by_name = {outcome.expectation_config.meta["name"]: outcome for outcome in outcomes}  # type: ignore[union-attr]
        return (by_name[key] for key in expectations)

    # A row for each rule. An expectation for each would take half a second.
    none_found = gxe.ExpectColumnValuesToBeInSet(column="unexpected_count", value_set=[0])
    (judged,) = run("rules", {"rules_find_nothing": none_found}, ResultFormat.COMPLETE)
    failed = judged.result["unexpected_index_list"]
    scans = (Scan(*row)._asdict() for row in evidence["rules"][1])
    results = [Result(success=row not in failed, **scan) for row, scan in enumerate(scans)]
    for relation, expectations in relation_suites().items():
        outcomes = run(relation, expectations)
        for (name, expectation), outcome in zip(expectations.items(), outcomes, strict=True):
            example = min(map(str, outcome.result.get("partial_unexpected_list", [])), default=None)
            count = int(outcome.result.get("unexpected_count", 0))
            description = str(expectation.description)
            results.append(Result(relation, name, "invariant", bool(outcome.success), count, example, description))
    return results

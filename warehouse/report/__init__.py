"""The HTML report, and each of its figures alone."""

from warehouse.report.files import Written, figure, list_figures, write_figure, write_report

__all__ = ["Written", "figure", "list_figures", "write_figure", "write_report"]

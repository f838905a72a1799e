"""Solves or plays ranges of seeds, here or on a Dask cluster, and keeps the results in SQLite."""

from cardproof.survey.api import rows, run, summarize
from cardproof.survey.comparison import Comparison, compare
from cardproof.survey.export import write_csv
from cardproof.survey.plot import write_plot
from cardproof.survey.records import Progress, Row
from cardproof.survey.statistics import Summary

__all__ = [
    "Comparison",
    "Progress",
    "Row",
    "Summary",
    "compare",
    "rows",
    "run",
    "summarize",
    "write_csv",
    "write_plot",
]

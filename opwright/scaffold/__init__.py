"""Starts a project: from nothing, from an msOpGen description, from the example, or from ops-cv."""

from opwright.scaffold.projects import from_example, from_msopgen, from_ops_cv, new

__all__ = ["from_example", "from_msopgen", "from_ops_cv", "new"]

"""Everything that follows from op.yaml: the OpDef, config/, the support header and the docs' tables."""

from opwright.gen.outputs import Stale, operator_sources, sources, stale_docs, stale_sources, write_docs, write_sources
from opwright.gen.pages import docs

__all__ = ["Stale", "docs", "operator_sources", "sources", "stale_docs", "stale_sources", "write_docs", "write_sources"]

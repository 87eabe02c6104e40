"""Case tables for an operator's tests, and their runner."""

from opwright.cases.model import AclnnCase, Case, KernelCase, Out, Table, Tensor, TilingCase, Tolerance

__all__ = ["AclnnCase", "Case", "KernelCase", "Out", "Table", "Tensor", "TilingCase", "Tolerance"]

"""Write, test and submit Ascend C operators, with or without an NPU."""

from opwright.errors import Error

__version__ = "0.1.0"
__all__ = ["Error", "__version__"]

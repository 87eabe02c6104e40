"""The cann backend: builds a project's operators with an installed CANN toolkit, for a real NPU."""

from opwright.build.cann.device import Device, require_device
from opwright.build.cann.installed import Package, build, build_example
from opwright.build.cann.toolkit import Toolkit, find, require

__all__ = ["Device", "Package", "Toolkit", "build", "build_example", "find", "require", "require_device"]

"""The toolkit's own installer, with device binaries."""

from __future__ import annotations

import shutil
from pathlib import Path

from opwright import files
from opwright.build import cann
from opwright.spec import Project


def write_installer(project: Project, soc: str) -> Path:
    """Build with CANN, and write dist/custom_opp_<os>_<arch>_<soc>.run. CANN's own name would not tell SoCs apart."""
    built = cann.build(project, soc).installer
    target = project.root / "dist" / f"{built.stem}_{soc}.run"
    with files.replacing(target) as staged:
        shutil.copy(built, staged)
    return target

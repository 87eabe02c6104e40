"""`invoke demo`."""

from __future__ import annotations

from pathlib import Path

from invoke import Context

from opwright.tasks import task

_COLOURS = ((135, 190, 235), (90, 160, 80), (110, 110, 120), (200, 60, 50), (250, 210, 60), (40, 100, 50))


@task()
def demo(_context: Context) -> None:
    """Build the operators, run the UINT8 C++ example, and enlarge a segmentation mask."""
    from opwright.build import backends
    from opwright.run import run_example
    from upsample import calls
    from upsample.resizing import Settings
    from upsample.tasks.resize import resize_and_report

    settings = Settings(size=(1080, 1920), mode="nearest-exact")
    print(f"backend: {backends.describe(settings.backend)}\n")
    print("1. The C++ example: aclnnUpsampleNearestExact2d on UINT8", flush=True)
    print(run_example(calls.PROJECT, "test_aclnn_upsample_nearest_exact2d_uint8", settings.soc, settings.backend))

    print("2. A palette mask through the same interface", flush=True)
    folder = calls.PROJECT / "build" / "demo"
    _draw_mask(folder / "mask.png")
    resize_and_report(folder / "mask.png", folder / "mask_1080p.png", settings)


def _draw_mask(path: Path) -> None:
    """A street scene in six labels: sky, grass, road, car, sun and tree."""
    import numpy as np
    from PIL import Image, ImageDraw

    from upsample import images

    mask = Image.new("L", (171, 96))
    draw = ImageDraw.Draw(mask)
    draw.rectangle((0, 52, 170, 95), fill=1)
    draw.polygon([(78, 52), (94, 52), (150, 95), (22, 95)], fill=2)
    draw.rounded_rectangle((84, 68, 112, 84), radius=4, fill=3)
    draw.ellipse((132, 8, 152, 28), fill=4)
    draw.polygon([(26, 18), (42, 62), (10, 62)], fill=5)
    images.write(path, np.asarray(mask), images.Style("P", ("RGB", [value for rgb in _COLOURS for value in rgb])))

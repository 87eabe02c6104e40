"""Runs a small segmentation decoder with its resizes on the upsample operators.

    pip install timm
    python -m examples.segmentation_decoder [--backend reference]

The backbone is pretrained. The decoder's weights are random, so the labels mean nothing: what counts is that
PyTorch and the operators agree on them.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional

from upsample.pytorch import redirect

BACKBONE = "hf-hub:timm/resnet18.a1_in1k"


class Segmenter(nn.Module):
    """A feature pyramid with nearest upsampling, then a bilinear head."""

    def __init__(self, backbone: nn.Module, channels: Sequence[int], classes: int = 21, width: int = 32) -> None:
        super().__init__()
        self.backbone = backbone
        self.laterals = nn.ModuleList(nn.Conv2d(count, width, 1) for count in channels)
        self.enlarge = nn.Upsample(scale_factor=2, mode="nearest")
        self.classifier = nn.Conv2d(width, classes, 3, padding=1)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        levels = [lateral(level) for lateral, level in zip(self.laterals, self.backbone(image), strict=True)]
        merged = levels.pop()
        while levels:
            merged = levels.pop() + self.enlarge(merged)
        return functional.interpolate(self.classifier(merged), image.shape[2:], mode="bilinear", align_corners=False)


def label(model: nn.Module, image: torch.Tensor) -> torch.Tensor:
    """The UINT8 label mask of `image`, at the size of a video frame."""
    mask = model(image).argmax(1, keepdim=True).to(torch.uint8)
    return functional.interpolate(mask, (480, 640), mode="nearest-exact")


def agreement(model: nn.Module, image: torch.Tensor, backend: str) -> float:
    """The share of pixels to which PyTorch and the operators give the same label."""
    with torch.no_grad():
        theirs = label(model.eval(), image)
        with redirect(backend=backend):
            ours = label(model, image)
    return float((ours == theirs).float().mean())


def main() -> None:
    import timm

    parser = argparse.ArgumentParser(description="Run a segmentation decoder on the upsample operators.")
    parser.add_argument("--backend", default="sim", choices=["sim", "cann", "reference"])
    backend = parser.parse_args().backend

    torch.manual_seed(0)
    backbone = timm.create_model(BACKBONE, pretrained=True, features_only=True, out_indices=(1, 2, 3, 4))
    model = Segmenter(backbone, backbone.feature_info.channels())
    print(f"Labels that agree with PyTorch's: {agreement(model, torch.randn(1, 3, 224, 224), backend):.4%}")


if __name__ == "__main__":
    main()

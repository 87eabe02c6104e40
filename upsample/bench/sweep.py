"""Seeded shapes of the kinds on which a tiling tends to fall off a cliff."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from opwright.dtypes import DType
from upsample.bench.cases import Case
from upsample.request import Request

_LONGEST_AXIS = 2**24


@dataclass(frozen=True)
class _Image:
    """One plane's resize. The sweep repeats it until the case is large enough."""

    extents: tuple[int, ...]
    size: tuple[int, ...]
    pixel: int = 0  # channels of a channels-last image; 0 is channels-first

    @property
    def elements(self) -> int:
        return max(math.prod(self.extents), math.prod(self.size)) * max(1, self.pixel)


def generate(count: int, seed: int, mode: str, kinds: Sequence[DType], elements: int) -> Iterator[Case]:
    """`count` shapes in each dtype, whose larger tensor has between a quarter of `elements` and all of them."""
    for index, (kind, draw) in zip(range(count), itertools.cycle(_KINDS.items())):
        # A generator of its own keeps a shape the same however many are asked for.
        rng = random.Random(f"{seed}/{index}")
        request = _request(rng, draw, mode, _between(rng, max(1, elements // 4), elements))
        yield from (Case(f"{index}-{kind}", dtype, request) for dtype in kinds)


def _request(rng: random.Random, draw: Callable[[random.Random, int], _Image], mode: str, elements: int) -> Request:
    # Some kinds are large by nature. If none fits, the smallest serves.
    drawn = [draw(rng, elements) for _ in range(50)]
    image = next((image for image in drawn if image.elements <= elements), min(drawn, key=lambda i: i.elements))
    extents, size = image.extents, image.size
    if mode == "bilinear" and len(size) == 1:
        extents, size = (1, *extents), (1, *size)
    copies = max(1, elements // image.elements)
    spatial = "L" if len(size) == 1 else "HW"
    shape, layout = (
        ((copies, *extents, image.pixel), f"N{spatial}C") if image.pixel else ((1, copies, *extents), f"NC{spatial}")
    )
    return Request.parse(shape, size, None, mode, mode == "bilinear" and rng.random() < 0.3, layout)


def _between(rng: random.Random, low: float, high: float) -> int:
    return round(low * math.pow(high / low, rng.random()))


def _factor(rng: random.Random) -> float:
    return rng.choice([2, 2, 3, 4, 8, 1.5, 0.5, rng.uniform(1, 2), rng.uniform(2, 6), rng.uniform(0.25, 1)])


def _scaled(extents: tuple[int, ...], factors: Sequence[float], pixel: int = 0) -> _Image:
    return _Image(extents, tuple(max(1, int(e * f)) for e, f in zip(extents, itertools.cycle(factors))), pixel)


def _prime_from(number: int) -> int:
    return next(n for n in itertools.count(max(2, number)) if all(n % d for d in range(2, math.isqrt(n) + 1)))


def _prime_width(rng: random.Random, _elements: int) -> _Image:
    image = _scaled((_between(rng, 16, 600), _prime_from(_between(rng, 16, 3000))), [_factor(rng)])
    width = rng.choice([image.size[1], _prime_from(image.size[1])])
    return _Image(image.extents, (image.size[0], width), rng.choice([0, 0, 3]))


def _long_row(rng: random.Random, elements: int) -> _Image:
    factor = _factor(rng)
    return _scaled((max(1, int(min(elements, _LONGEST_AXIS) / max(1, factor))),), [factor])


def _tiny_planes(rng: random.Random, _elements: int) -> _Image:
    height = rng.randint(2, 20)
    return _scaled((height, rng.choice([height, rng.randint(2, 20)])), [_factor(rng)])


def _any_pixel(rng: random.Random, _elements: int) -> _Image:
    return _scaled((_between(rng, 8, 300), _between(rng, 8, 400)), [_factor(rng)], _between(rng, 2, 600))


def _small_pixel(rng: random.Random, _elements: int) -> _Image:
    return _scaled((_between(rng, 32, 700), _between(rng, 32, 1400)), [_factor(rng)], rng.randint(2, 8))


def _any_factor(rng: random.Random, _elements: int) -> _Image:
    factors = [2 ** rng.uniform(-3, 4) for _ in range(2)]
    return _scaled((_between(rng, 16, 800), _between(rng, 16, 1600)), factors, rng.choice([0, 0, 0, 3, 16]))


def _whole_factor(rng: random.Random, _elements: int) -> _Image:
    return _scaled((_between(rng, 8, 400), _between(rng, 8, 800)), [_between(rng, 2, 32)], rng.choice([0, 0, 0, 3, 4]))


def _past_threshold(rng: random.Random, _elements: int) -> _Image:
    height, width = _between(rng, 4, 200), 2 ** rng.randint(4, 15) + rng.choice([-1, 1, 1, 2])
    factor = _factor(rng)
    image = _scaled((height, width), [factor])
    return image if rng.random() < 0.5 else _Image(image.size, image.extents)


def _sequence(rng: random.Random, _elements: int) -> _Image:
    return _scaled((_between(rng, 30, 30_000),), [_factor(rng)], rng.choice([0, _between(rng, 2, 512)]))


_KINDS: dict[str, Callable[[random.Random, int], _Image]] = {
    "prime-width": _prime_width,
    "tiny-planes": _tiny_planes,
    "any-pixel": _any_pixel,
    "any-factor": _any_factor,
    "long-row": _long_row,
    "whole-factor": _whole_factor,
    "small-pixel": _small_pixel,
    "past-threshold": _past_threshold,
    "sequence": _sequence,
}

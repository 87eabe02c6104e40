"""`invoke bench`, with resizes as its cases."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright.errors import Error
from opwright.tasks import bench as generic
from opwright.tasks import task

if TYPE_CHECKING:
    from opwright.bench.choosing import Sweep
    from upsample.bench.cases import Case
    from upsample.bench.measure import Bench

_UINT8_OVER_FLOAT16 = 1.05  # The acceptance rule for UINT8.
OP_HELP = "Take this operator's own cases, or a list of its calls, in place of resizes"


@task(
    help={
        **generic.HELP,
        "op": OP_HELP,
        "shape": "With --op: the first input's shape",
        "mode": "Only this mode; for a sweep, its mode (default: nearest-exact)",
        "peer_direct": "Give the other version its input as it is, without transposes",
    }
)
def bench(
    _context: Context,
    cases: str | None = None,
    name: str | None = None,
    dtype: str | None = None,
    mode: str | None = None,
    soc: str = "ascend910b",
    backend: str = "sim",
    against: str | None = None,
    peer_direct: bool = False,
    sweep: str | None = None,
    seed: str | None = None,
    elements: str | None = None,
    save_cases: str | None = None,
    json: str | None = None,
    chart: str | None = None,
    costs: str = "default",
    op: str | None = None,
    shape: str | None = None,
    format: str | None = None,
    key: str | None = None,
) -> None:
    """Check and time a list of resizes. The times are modelled."""
    from opwright.bench import tables
    from opwright.bench.choosing import Choice
    from upsample.bench import cases as lists

    choice = Choice(op, soc, against, cases, shape, format, generic.parse_sweep(sweep, seed, elements), name, dtype)
    session = generic.Session(choice, costs, backend, save_cases, json, chart, key)
    if op:
        if mode or peer_direct:
            raise Error("--mode and --peer-direct belong to resizes, and not to --op")
        return session.run_calls()
    if shape:
        raise Error("--shape needs --op. Time a resize with --cases, or with invoke profile --shape")
    if peer_direct and not against:
        raise Error("--peer-direct belongs to --against")
    if choice.sweep:
        chosen = lists.select(_sweep(choice.sweep, mode, dtype), name, None, None)
    else:
        chosen = lists.select(lists.load(Path(cases) if cases else lists.OWN_LIST), name, dtype, mode)
    resizes = connect(soc, "sim", against, peer_direct)
    return session.run(
        resizes.simulator,
        [resizes.job(case) for case in chosen],
        lambda: lists.dump(chosen),
        lambda results: tables.ratio_summary(results, "uint8", "float16", _UINT8_OVER_FLOAT16),
    )


def connect(soc: str, backend: str = "sim", against: str | None = None, peer_direct: bool = False) -> Bench:
    from opwright.bench import versions
    from opwright.bench.results import require_cost_table
    from opwright.build import backends
    from upsample import calls
    from upsample.bench import peer
    from upsample.bench.measure import Bench

    require_cost_table(soc)
    board = calls.connect(soc, "cann") if backends.choose(backend) == "cann" else None
    peers = (
        peer.connect(Path(against).expanduser(), soc, not peer_direct)
        if against and against != versions.NO_PEER
        else {}
    )
    return Bench(calls.connect(soc, "sim"), board, peers)


def _sweep(sweep: Sweep, mode: str | None, dtype: str | None) -> list[Case]:
    from opwright.bench.caselist import parse_dtypes
    from upsample.bench.sweep import generate
    from upsample.request import parse_mode

    mode = parse_mode(mode or "nearest-exact")
    kinds = parse_dtypes(dtype or ("float16,float32" if mode == "bilinear" else "uint8,float16,float32"))
    return list(generate(sweep.count, sweep.seed, mode, kinds, sweep.elements))

"""`invoke profile`, with a resize as its case."""

from __future__ import annotations

from pathlib import Path

from invoke import Context

from opwright.errors import Error
from opwright.tasks import profile as generic
from opwright.tasks import task
from upsample.tasks.bench import OP_HELP, connect


@task(
    help={
        **generic.HELP,
        "op": OP_HELP,
        "name": "The case, by its name or a part of it",
        "dtype": "Default: the list's first for that name, or float16",
        "shape": "Instead of a listed case: the input's shape, such as 1,3,64,64",
        "size": "With --shape: the output's H,W or L",
        "scale": "With --shape: the factors, out / in",
        "mode": "nearest, nearest-exact or bilinear. With --shape, the default is nearest-exact",
        "format": "With --shape: NCHW, NHWC, NCL or NLC. Default: channels first",
        "align_corners": "With --shape, for bilinear",
        "peer_direct": "Give the other version its input as it is, without transposes",
    }
)
def profile(
    _context: Context,
    name: str | None = None,
    cases: str | None = None,
    dtype: str | None = None,
    shape: str | None = None,
    size: str | None = None,
    scale: str | None = None,
    mode: str | None = None,
    format: str | None = None,
    align_corners: bool = False,
    soc: str = "ascend910b",
    top: str = "12",
    trace: str | None = None,
    costs: str = "default",
    against: str | None = None,
    peer_direct: bool = False,
    op: str | None = None,
    key: str | None = None,
) -> None:
    """Explain the modelled time of one resize, and write its trace."""
    from opwright.bench.choosing import Choice
    from upsample.bench import cases as lists

    if (size or scale or format or align_corners) and not shape:
        raise Error("--size, --scale, --format and --align-corners need --shape")
    session = generic.Session(Choice(op, soc, against, cases, shape, format, None, name, dtype), costs, top, trace, key)
    if op:
        if size or scale or mode or align_corners or peer_direct:
            raise Error("--size, --scale, --mode, --align-corners and --peer-direct belong to resizes, and not to --op")
        return session.run_call()
    if shape:
        fields = {"name": "case", "mode": mode or "nearest-exact", "dtype": dtype or "float16", "shape": shape}
        fields |= {key: value for key, value in (("size", size), ("scales", scale), ("format", format)) if value}
        chosen = [lists.parse({**fields, "align_corners": align_corners})]
    else:
        chosen = lists.select(lists.load(Path(cases) if cases else lists.OWN_LIST), name, dtype, mode)
    resizes = connect(soc, "sim", against, peer_direct)
    return session.run(resizes.simulator, session.pick([resizes.job(case) for case in chosen], "first"))

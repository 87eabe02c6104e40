"""`invoke sim-speed`: how fast the simulator runs on this machine."""

from invoke import Context

from opwright.tasks import task


@task(help={"soc": "Default: ascend910b"})
def sim_speed(_context: Context, soc: str = "ascend910b") -> None:
    """Measure the simulator's own speed and memory, at two sizes of each shape."""
    from upsample.bench.simulator_speed import samples

    print(f"{'resize':<52}{'M elements':>11}{'CPU s':>8}{'M/s':>7}{'tensors MB':>12}{'peak MB':>9}")
    for sample in samples(soc):
        request, millions = sample.request, sample.elements / 1e6
        name = f"{sample.dtype} {request.format} {list(request.shape)} to {list(request.size)}"
        speed = f"{millions:>11.1f}{sample.cpu_seconds:>8.2f}{millions / sample.cpu_seconds:>7.0f}"
        print(f"{name:<52}{speed}{sample.tensor_bytes / 1e6:>12.0f}{sample.peak_bytes / 1e6:>9.0f}", flush=True)

"""`invoke calibrate`: the cycle model beside timings from real chips."""

from invoke import Context

from opwright.build import progress
from opwright.errors import Error
from opwright.tasks import task


@task(
    help={
        "rows": "Only these rows, such as A,C5",
        "full": "Run the experiments at their own size, instead of extrapolating from two smaller ones",
    }
)
def calibrate(_context: Context, rows: str | None = None, full: bool = False) -> None:
    """Compare the cycle model with Huawei's published measurements."""
    from opwright.bench import calibration, caselist
    from opwright.bench.calibration.rows import ROWS

    wanted = caselist.matching(rows or "*", [row.name for row in ROWS])
    comparisons = []
    program = calibration.build()
    meter = progress.Meter("calibration")
    for row in (row for row in ROWS if row.name in wanted):
        comparisons.append(calibration.compare(program, row, full))
        meter.update(len(comparisons), len(wanted))
    meter.close()
    print(calibration.table(comparisons))
    print(f"\nA percentage is the cold time's error, which may be {calibration.TOLERANCE:.0%} at most.")
    print('"between": part of the data stayed in L2, so the measurement must lie between hot and cold.')
    if not full:
        print("Rows A, B and D are extrapolated from two smaller sizes. --full runs them whole.")
    if missed := [comparison.row.name for comparison in comparisons if not comparison.holds]:
        raise Error(f"the model misses {', '.join(missed)}")

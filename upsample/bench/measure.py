"""Runs one case, checks its result, and collects its times."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from opwright.bench.results import Result, Timing
from opwright.build.diagnostics import BuildError
from opwright.errors import Error, system_errors
from opwright.run import Options, Runner
from upsample import calls
from upsample.bench import data
from upsample.bench.cases import Case
from upsample.bench.peer import PeerRunner
from upsample.reference import Array

_BOARD_RUNS = 20


@dataclass(frozen=True)
class Bench:
    simulator: Runner
    board: Runner | None = None
    peers: Mapping[str, PeerRunner] = dataclasses.field(default_factory=dict)  # by family
    options: Options = dataclasses.field(default_factory=Options)

    def run(self, case: Case) -> Result:
        """A case that fails gives a result with a problem, so that the rest of the list still runs."""
        result = Result(case.name, case.dtype.name, case.family, 0)
        try:
            with system_errors():
                calls.check(self.simulator, case.dtype.name, case.request)
                x = data.make_input(case)
                result = self._model(case, x, result)
                if peer := self.peers.get(case.family):
                    result = dataclasses.replace(result, peer=peer.run(case, x))
                if self.board:
                    result = _measure(self.board, case, x, result)
        except BuildError:
            raise
        except Error as error:
            return dataclasses.replace(result, problem=str(error))
        return result

    def _model(self, case: Case, x: Array, result: Result) -> Result:
        outcome = calls.run(self.simulator, x, case.request, self.options)
        return dataclasses.replace(
            result,
            needed_bytes=case.needed_input_bytes + case.output_bytes,
            timing=Timing.of(outcome.launches),
            problem=data.check(case, x, outcome.output),
        )


def _measure(board: Runner, case: Case, x: Array, result: Result) -> Result:
    if case.request.mode == "nearest":  # A board is reached through aclnn, which has no interface for this mode.
        return result
    outcome = calls.run(board, x, case.request, Options(measure=_BOARD_RUNS))
    wrong = data.check(case, x, outcome.output)
    problem = result.problem or (wrong and f"on the board, {wrong}")
    return dataclasses.replace(result, measured_us=median(outcome.measured_us), problem=problem)

"""Tries a project's claims on a real NPU, and writes a report that the board's owner can send."""

from opwright.board.claims import project_claims
from opwright.board.trial import Board, Claim, Outcome, Verdict, examine

__all__ = ["Board", "Claim", "Outcome", "Verdict", "examine", "project_claims"]

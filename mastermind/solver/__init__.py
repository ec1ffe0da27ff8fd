"""Exact counting, the coach's guess and Last chance boards, for any format."""

import sys

from mastermind.solver import candidates, guesses, tables
from mastermind.solver.candidates import count, partition
from mastermind.solver.dealing import deal_last_chance
from mastermind.solver.suggestion import suggest

__all__ = ["count", "deal_last_chance", "partition", "suggest"]

# Programs written for release 1 import these modules under other names.
cache = sys.modules[f"{__name__}.cache"] = tables
effort = sys.modules[f"{__name__}.effort"] = guesses
sieve = sys.modules[f"{__name__}.sieve"] = candidates

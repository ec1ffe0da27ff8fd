"""Exact counting, the coach's guess and Last chance boards, for any format."""

from mastermind.solver.candidates import count, partition
from mastermind.solver.dealing import deal_last_chance
from mastermind.solver.suggestion import suggest

__all__ = ["count", "deal_last_chance", "partition", "suggest"]

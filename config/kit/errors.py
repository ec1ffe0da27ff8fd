"""How a rule refuses something. Imports no Django, so the apps' cores may use it."""

from collections.abc import Mapping
from enum import Enum
from typing import Any


class RefusedError(Exception):
    """`reason` is a member of the app's own Enum, and `values` fill in its sentence."""

    def __init__(self, reason: Enum, **values: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.values = values

    def sentence(self, wording: Mapping[Any, Any]) -> str:
        """`wording` maps reasons to lazy messages. A plural one names the value that counts."""
        message = wording[self.reason]
        if self.values:
            return str(message % self.values)
        return str(message)

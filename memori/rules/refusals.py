from enum import Enum, auto

from config.kit import errors


class Reason(Enum):
    OUT_OF_TURN = auto()
    EMPTY_ANSWER = auto()
    TOO_EARLY = auto()
    NO_FRESH_STRING = auto()
    NO_SECOND_LOOK = auto()
    NO_PHRASES = auto()
    ROOM_OVER = auto()
    ROOM_FULL = auto()
    NAME_TAKEN = auto()
    NAME_REMOVED = auto()
    ROOM_LOCKED = auto()
    ROUND_CLOSED = auto()
    NO_LIST = auto()
    NONE_OF_THAT_LENGTH = auto()
    EMPTY_WORD = auto()
    HOMEWORK_OVER = auto()
    HOMEWORK_FULL = auto()
    PUPIL_NAME_TAKEN = auto()
    PUPIL_NAME_OF_A_GUEST = auto()
    PUPIL_NAME_IN_AN_ACCOUNT = auto()


class RefusedError(errors.RefusedError):
    reason: Reason

    def __init__(self, reason: Reason, seconds_left: int = 0, **values: object) -> None:
        super().__init__(reason, seconds_left=seconds_left, **values)
        self.seconds_left = seconds_left

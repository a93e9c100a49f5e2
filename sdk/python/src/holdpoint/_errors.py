from .api_types import Escalation


class HoldpointError(Exception):
    """`code` is one of the API's problem codes, or else `unreachable`, `unexpected_reply`,
    `denied` or `unanswered`. `escalation` is the one in the way, if there is one."""

    def __init__(self, code: str, message: str, escalation: Escalation | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.escalation = escalation

    def __str__(self) -> str:
        return self.message

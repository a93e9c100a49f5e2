"""Hand decisions to people through a Holdpoint console."""

from ._ask import Choice, Reply
from ._call import CallOutcome
from ._errors import HoldpointError
from ._json import ExactFloat
from ._runs import RunEnd
from ._webhook import verify_webhook
from .async_client import AsyncHoldpoint
from .client import Holdpoint

__all__ = [
    "AsyncHoldpoint",
    "CallOutcome",
    "Choice",
    "ExactFloat",
    "Holdpoint",
    "HoldpointError",
    "Reply",
    "RunEnd",
    "verify_webhook",
]

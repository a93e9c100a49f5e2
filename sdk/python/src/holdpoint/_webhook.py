from collections.abc import Mapping
from typing import Any

from standardwebhooks.webhooks import Webhook


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> dict[str, Any]:
    """Raises unless the console signed this body in the last five minutes. Pass it unparsed."""
    event: dict[str, Any] = Webhook(secret).verify(body, dict(headers))
    return event

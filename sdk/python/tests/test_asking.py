import base64
from datetime import UTC, datetime

import pytest
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from holdpoint import Holdpoint, HoldpointError, verify_webhook
from holdpoint.testing import ScriptedConsole

QUESTIONS = [{"question": "Which region?", "options": ["EU", "US"]}]
CHOOSE_EU = {"answers": [{"selected": ["EU"]}]}


def test_waits_for_the_answer_and_acknowledges(holdpoint, person):
    reply = person.answering(CHOOSE_EU, lambda: holdpoint.ask(questions=QUESTIONS))
    assert reply.answers == [{"question": "Which region?", "selected": ["EU"], "text": None}]
    assert person.escalations()[0]["acknowledgedAt"]


def test_a_local_handler_comes_first(holdpoint, person):
    reply = holdpoint.ask(questions=QUESTIONS, first=lambda _: [{"selected": ["US"]}])
    assert (reply.answers[0]["selected"], reply.escalation) == (["US"], None)
    with pytest.raises(ValueError, match='no option "Mars"'):
        holdpoint.ask(questions=QUESTIONS, first=lambda _: [{"selected": ["Mars"]}])
    assert person.escalations() == []

    passed_on = holdpoint.ask(questions=QUESTIONS, first=lambda _: None, wait=0.05)
    assert holdpoint.withdraw(passed_on.escalation["id"])["status"] == "withdrawn"


def test_refusals_name_their_cause(holdpoint):
    raised = holdpoint.escalate(questions=QUESTIONS, key="one")
    with pytest.raises(HoldpointError) as refusal:
        holdpoint.escalate(title="Other", key="one")
    assert (refusal.value.code, refusal.value.escalation["id"]) == ("key_conflict", raised["id"])
    with pytest.raises(HoldpointError) as refusal, Holdpoint(key="wrong") as stranger:
        stranger.guidance()
    assert refusal.value.code == "unauthenticated"


def test_the_outcome_loop_retries_failures_behind_the_rest(holdpoint, person):
    raised = [holdpoint.escalate(questions=QUESTIONS) for _ in range(52)]
    for escalation in raised:
        person.answer(escalation, CHOOSE_EU)
    last, handled = raised[-1]["id"], []

    def handle(escalation):
        # More than a page of them fail, ahead of the one that does not.
        if not handled and escalation["id"] != last:
            raise RuntimeError("Not now")
        handled.append(escalation["id"])

    holdpoint.on_outcome(handle, until=lambda: len(handled) == 52)
    assert handled[0] == last
    assert all(one["acknowledgedAt"] for one in person.escalations("limit=200"))


def test_guidance(holdpoint, person):
    person.send("POST", "/standing-answers", {"agent": person.agent, "instruction": "Prefer EU."})
    assert "Prefer EU." in holdpoint.guidance()["text"]


def test_a_webhook_is_verified_against_its_secret():
    secret, at = f"whsec_{base64.b64encode(b'a secret').decode()}", datetime.now(UTC)
    body = '{"data": {"id": "one"}}'
    headers = {
        "Webhook-Id": "message",
        "Webhook-Timestamp": str(int(at.timestamp())),
        "Webhook-Signature": Webhook(secret).sign("message", at, body),
    }
    assert verify_webhook(secret, body.encode(), headers)["data"]["id"] == "one"
    with pytest.raises(WebhookVerificationError):
        verify_webhook(secret, body.replace("one", "two"), headers)


def test_a_script_answers_without_a_server():
    def script(request):
        if "action" not in request:
            return CHOOSE_EU
        is_small = request["action"]["arguments"]["amount"] < 50
        return {"verdict": "approve"} if is_small else {"verdict": "reject", "note": "Too much"}

    console, refunded = ScriptedConsole(script), []
    holdpoint = console.client()

    @holdpoint.gated(details=lambda arguments: {"key": f"refund/{arguments['amount']}"})
    def refund(amount):
        refunded.append(amount)

    with holdpoint.run("ticket"):
        assert holdpoint.ask(questions=QUESTIONS).answers[0]["selected"] == ["EU"]
        assert "Too much" in refund(90).message
        assert [refund(9).status, refund(9).status] == ["ran", "refused"]
    assert refunded == [9]
    assert console.escalations[-1]["result"]["status"] == "succeeded"

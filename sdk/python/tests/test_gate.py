import asyncio
import socket
from datetime import date
from decimal import Decimal

import httpx
import pytest

from holdpoint import AsyncHoldpoint, Holdpoint, HoldpointError
from holdpoint.testing import ScriptedConsole

APPROVE = {"verdict": "approve"}


class LosingReplies(httpx.HTTPTransport):
    """Every request arrives, and the first reply to each is lost."""

    def __init__(self):
        super().__init__()
        self.seen = set()

    def handle_request(self, request):
        response = super().handle_request(request)
        if (name := (request.url.path, request.content)) in self.seen:
            return response
        self.seen.add(name)
        response.read()
        raise httpx.ReadError("The connection was reset.")


@pytest.fixture
def refund():
    def refund(**arguments):
        refund.calls.append(arguments)
        return "refunded"

    refund.calls = []
    return refund


def test_runs_once_with_the_edit_though_every_reply_is_lost_once(holdpoint, person, refund):
    with Holdpoint(http=httpx.Client(transport=LosingReplies())) as lossy:
        edit = {"verdict": "edit", "arguments": {"amount": 45}, "note": "Half"}
        outcome = person.answering(edit, lambda: lossy.gated()(refund)(amount=90))
    assert refund.calls == [{"amount": 45}]
    assert (outcome.status, outcome.value) == ("ran", "refunded")
    assert "Half" in outcome.message
    [escalation] = person.escalations()
    assert escalation["result"]["detail"] == "refunded"
    assert escalation["acknowledgedAt"]


def test_numbers_keep_their_digits_and_unedited_arguments_their_types(holdpoint, person):
    @holdpoint.gated()
    def pay(order, fee, rate, due=date(2030, 1, 2), note="\0\ud800"):
        return order, fee, rate, due, note

    kept = r'"order":2512292042121000001,"fee":0.10,"due":"2030-01-02","note":"\u0000\ud800"'
    edit = f'{{"verdict": "edit", "arguments": {{{kept},"rate":0.12345678901234567890}}}}'
    outcome = person.answering(edit, lambda: pay(2512292042121000001, Decimal("0.10"), 1.5))
    order, fee, rate, due, note = outcome.value
    assert (order, fee, due, note) == (
        2512292042121000001,
        Decimal("0.10"),
        date(2030, 1, 2),
        "\0\ud800",
    )
    assert isinstance(rate, float)
    assert str(rate) == "0.12345678901234567890"
    stored = person.send("GET", f"/escalations/{outcome.escalation['id']}").text
    assert '{"order":2512292042121000001,"fee":0.10,"rate":1.5' in stored


def test_does_not_run_if_denied_rejected_stale_or_the_console_is_away(holdpoint, person, refund):
    person.configure(capabilities={"wipe": "deny"})
    assert holdpoint.gated(name="wipe")(refund)().status == "refused"

    def details(_):
        return {"preconditions": ["Not yet refunded"]}

    gated = holdpoint.gated(details=details, recheck=lambda _: False)(refund)
    assert person.answering({"verdict": "reject"}, gated).status == "refused"
    assert person.answering(APPROVE, gated).escalation["result"]["status"] == "stale"
    with pytest.raises(TypeError, match="recheck"):
        holdpoint.gated(details=details)(refund)()

    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        with Holdpoint(url=url, patience=0.3) as away, pytest.raises(HoldpointError) as error:
            away.gated()(refund)()
    assert error.value.code == "unreachable"
    assert refund.calls == []


def test_an_exception_is_reported_and_passed_on(holdpoint, person):
    @holdpoint.gated()
    def refund():
        raise ValueError("Card expired")

    with pytest.raises(ValueError, match="Card expired"):
        person.answering(APPROVE, refund)
    result = person.escalations()[0]["result"]
    assert (result["status"], result["detail"]) == ("failed", "ValueError: Card expired")


def test_a_later_process_runs_a_pending_call_from_its_outcome(holdpoint, person, refund):
    parked = holdpoint.gated(wait=0)(refund)(amount=9)
    assert parked.status == "pending"
    person.answer(parked.escalation, APPROVE)
    decided = holdpoint.wait(parked.escalation["id"])
    assert [holdpoint.execute(decided, refund).status for _ in range(2)] == ["ran", "refused"]
    assert refund.calls == [{"amount": 9}]


def test_waits_out_a_suspension_before_the_gate_and_before_redeeming(holdpoint, person, refund):
    person.configure(capabilities={"look": "allow"}, limits={"toolCallsPerDay": 1})
    look = holdpoint.gated(name="look")(refund)
    look(page=1)
    assert person.answering({"verdict": "resume", "limit": 9}, lambda: look(page=2)).status == "ran"

    suspensions = iter([True])

    def suspend_once(_):
        if next(suspensions, False):
            person.send("POST", f"/agents/{person.agent}/suspend", {})
        return True

    gated = holdpoint.gated(details=lambda _: {"key": "one"}, recheck=suspend_once, wait=0)(refund)
    person.answer(gated().escalation, APPROVE)
    assert gated().escalation["kind"] == "alert"
    person.send("POST", f"/agents/{person.agent}/resume")
    assert gated().status == "ran"
    assert len(refund.calls) == 3


def test_a_run_finds_its_decisions_after_a_restart_in_any_order(holdpoint, person, refund):
    def attempt(*orders):
        with Holdpoint() as restarted, restarted.run("ticket", goal="Settle it"):
            return [restarted.gated(wait=0)(refund)(order=order).status for order in orders]

    assert attempt(812, 813) == ["pending", "pending"]
    for escalation in person.pending(2):
        person.answer(escalation, APPROVE)
    assert attempt(813, 812) == ["ran", "ran"]
    assert attempt(812, 813, 812) == ["refused", "refused", "pending"]
    assert [one["goal"] for one in person.escalations()] == ["Settle it"] * 3


def test_a_run_reports_its_end_and_does_not_start_once_stopped(holdpoint, person):
    person.configure(limits={"runsPerDay": 1, "minConfidence": 0.5})
    with holdpoint.run("one") as end:
        end.confidence, end.reasoning = 0.2, "Lost"
    [doubt] = person.pending()
    assert doubt["alert"]["details"]["reasoning"] == "Lost"
    person.answer(doubt, {"verdict": "resume"})
    with pytest.raises(HoldpointError) as error:
        person.answering({"verdict": "stop"}, holdpoint.run("two").__enter__)
    assert error.value.code == "denied"


def test_async_calls_wait_side_by_side(holdpoint, person):
    def answer_in_reverse():
        for one in reversed(person.pending(3)):
            order = one["action"]["arguments"]["order"]
            person.answer(one, {"verdict": "reject"} if order == 2 else APPROVE)

    async def main():
        async with AsyncHoldpoint() as client, client.run("ticket"):

            @client.gated()
            async def refund(order):
                return order

            return await asyncio.gather(
                *map(refund, [1, 2, 3]), asyncio.to_thread(answer_in_reverse)
            )

    assert [outcome.value for outcome in asyncio.run(main())[:3]] == [1, None, 3]


def test_an_async_tool_needs_the_async_client():
    async def refund():
        return "refunded"

    console = ScriptedConsole(lambda _: APPROVE)
    with pytest.raises(TypeError, match="AsyncHoldpoint"):
        console.client().gated()(refund)
    assert asyncio.run(console.async_client().gated()(refund)()).value == "refunded"


def test_unedited_arguments_are_the_callers_own_whatever_their_order(holdpoint, person, refund):
    amounts = {813: Decimal("1.10"), 812: Decimal("2")}
    person.answering(APPROVE, lambda: holdpoint.gated()(refund)(amounts=amounts))
    assert refund.calls[0]["amounts"] is amounts


def test_arguments_that_changed_during_the_wait_run_as_approved(holdpoint, person, refund):
    orders = [812]
    gated = holdpoint.gated(recheck=lambda _: orders.append(813) or True)(refund)
    person.answering(APPROVE, lambda: gated(orders=orders))
    assert refund.calls == [{"orders": [812]}]


def test_a_method_is_gated_without_its_instance():
    console = ScriptedConsole(lambda _: APPROVE)

    class Shop:
        @console.client().gated()
        def refund(self, order):
            return self, order

        @console.async_client().gated()
        async def cancel(self, order):
            return self, order

    shop = Shop()
    assert shop.refund(812).value == (shop, 812)
    assert asyncio.run(shop.cancel(order=813)).value == (shop, 813)
    assert [one["action"] for one in console.escalations] == [
        {"tool": "refund", "arguments": {"order": 812}},
        {"tool": "cancel", "arguments": {"order": 813}},
    ]


def test_an_outcome_is_owed_until_its_handler_succeeds(holdpoint, person, refund):
    person.answer(holdpoint.gated(wait=0)(refund)().escalation, APPROVE)

    def handler(escalation):
        holdpoint.execute(escalation, refund)
        raise RuntimeError("The run could not be resumed")

    holdpoint.on_outcome(handler, until=lambda: bool(refund.calls))
    [escalation] = person.escalations()
    assert (escalation["result"]["status"], escalation["acknowledgedAt"]) == ("succeeded", None)


def test_a_cancellation_while_redeeming_waits_until_the_tool_has_run(holdpoint, person, refund):
    async def main():
        async def cancel(response):
            if response.url.path.endswith("/redeem"):
                task.cancel()
                await asyncio.sleep(0.05)

        async with AsyncHoldpoint(
            http=httpx.AsyncClient(event_hooks={"response": [cancel]})
        ) as one:
            task = asyncio.create_task(one.gated()(refund)(amount=9))
            await asyncio.wait([task])
            return task.cancelled()

    assert person.answering(APPROVE, lambda: asyncio.run(main()))
    assert refund.calls == [{"amount": 9}]
    assert person.escalations()[0]["result"]["status"] == "succeeded"


def test_parallel_calls_go_on_after_a_suspension(holdpoint, person, refund):
    person.configure(capabilities={"refund": "allow"})
    waits = []

    async def resume_once_both_wait(request):
        if "wait" in request.url.params:
            waits.append(request)
            if len(waits) == 2:
                person.send("POST", f"/agents/{person.agent}/resume")

    async def main():
        http = httpx.AsyncClient(event_hooks={"request": [resume_once_both_wait]})
        async with AsyncHoldpoint(http=http) as client, client.run("ticket"):
            person.send("POST", f"/agents/{person.agent}/suspend", {})
            return await asyncio.gather(*(client.gated()(refund)(order=one) for one in (1, 2)))

    assert [outcome.status for outcome in asyncio.run(main())] == ["ran", "ran"]


def test_identical_calls_made_at_once_each_count(holdpoint, person, refund):
    person.configure(capabilities={"refund": "allow"}, limits={"toolCallsPerRun": 2})

    async def main():
        async with AsyncHoldpoint() as client, client.run("ticket"):
            await asyncio.gather(*(client.gated(wait=0)(refund)(amount=9) for _ in range(4)))

    asyncio.run(main())
    assert len(refund.calls) == 2


def test_each_raise_in_a_run_takes_one_request(holdpoint, person):
    sent = []
    http = httpx.Client(event_hooks={"request": [sent.append]})
    with Holdpoint(http=http) as client, client.run("ticket"):
        sent.clear()
        for title in "abcdeb":
            client.escalate(title=title)
        assert len(sent) == 6
    assert len(person.escalations()) == 5

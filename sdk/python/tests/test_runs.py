import asyncio

import httpx
import pytest

from holdpoint import AsyncHoldpoint, Holdpoint


@pytest.mark.parametrize("field", ["title", "summary"])
def test_asks_that_differ_in_one_field_get_their_own_answers(person, holdpoint, field):
    def answer_both():
        for one in person.pending(2):
            choice = "Yes" if one[field] == "12 EUR" else "No"
            person.answer(one, {"answers": [{"selected": [choice]}]})

    async def ask_all(orders, *meanwhile):
        async with AsyncHoldpoint() as client, client.run("ticket"):
            asks = [
                client.ask(question="Approve this refund?", options=["Yes", "No"], **{field: order})
                for order in orders
            ]
            replies = await asyncio.gather(*asks, *map(asyncio.to_thread, meanwhile))
            return [reply.answers[0]["selected"][0] for reply in replies[:2]]

    assert asyncio.run(ask_all(["12 EUR", "90,000 EUR"], answer_both)) == ["Yes", "No"]
    assert asyncio.run(ask_all(["90,000 EUR", "12 EUR"])) == ["No", "Yes"]
    assert len(person.escalations()) == 2


def test_a_restarted_run_makes_one_request_a_call_and_sends_once(person, holdpoint):
    person.configure(capabilities={"look": "allow", "send": "allow"}, irreversible=["send"])
    requests, emails = [], []
    client = Holdpoint(http=httpx.Client(event_hooks={"request": [requests.append]}))
    look = client.gated(name="look")(lambda order: "found")
    send = client.gated(name="send")(lambda to: emails.append(to))
    for first in (0, 100):
        requests.clear()
        with client.run("ticket"):
            for order in range(first, first + 100):
                look(order)
            send("Dana")
        assert len(requests) == 103
    assert emails == ["Dana"]


def test_the_cost_of_an_edited_call_is_worked_out_again(person, holdpoint):
    person.configure(limits={"costPerDay": 100})

    @holdpoint.gated(details=lambda arguments: {"cost": arguments["seats"] * 10}, wait=0)
    def buy(seats):
        return seats

    with holdpoint.run("order"):
        assert buy(1).status == "pending"
        person.answer(person.pending()[0], {"verdict": "edit", "arguments": {"seats": 900}})
        assert buy(1).status == "pending"
    assert person.pending()[0]["alert"]["details"]["value"] == 9000

import json
import re

import httpx
import pytest

from tests.fakes import Model, action, answer, verdicts
from tests.helpers import chat, eventually, staff

RIGHT = {
    "glasgow": ("It is £5.10.", "Scotland | £5.10"),
    "aluminio": ("Seis años: 6.", "aluminium frames for 6 years"),
    "tuesday": ("At 8:30.", "open from 8:30"),
}
NOT_COVERED, REVIEW = action("not_covered"), verdicts(True, False, False)
MALTA = answer(("Delivery to Malta costs €9.10.", "Malta | €9.10"))


def model(otherwise=NOT_COVERED, knows=RIGHT, review=REVIEW):
    async def reply(request):
        user = json.loads(request.content)["messages"][1]["content"]
        message = re.search(r"<customer_message>(.*)</customer_message>", user, re.S)[1]
        if "Malta" in message:
            return MALTA
        known = (answer(sentence) for word, sentence in knows.items() if word in message)
        return review if "<cited>" in user else next(known, otherwise)

    return Model(reply)


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("habits", "fault"),
    [
        ({"otherwise": answer(RIGHT["glasgow"])}, "though the pages do not say"),
        ({"otherwise": "I am not sure."}, "JSON"),
        ({"otherwise": "and on " * 9000}, "NOVA_LLM_MAX_TOKENS"),
        ({"knows": {}}, "did not give the answer"),
        ({"knows": {word: (text, "as I recall") for word, (text, _) in RIGHT.items()}}, "did not quote"),
        ({"review": verdicts(True, True, True)}, "could not tell"),
    ],
)
async def test_a_weak_model_fails_and_staff_are_told(start, habits, fault):
    services = start(model(**habits), llm_leads="auto")
    await services.lead_policy.refresh()
    status = services.lead_policy.status()
    assert (status.probe, services.chat.answerer.leads, fault in status.faults[0]) == ("failed", False, True)
    assert ["failed the probe" in notice.text for notice in services.reports.notices(0, 9)] == [True]


def test_a_server_probes_in_the_background_once_for_each_model(serve, start):
    with serve(start(model(), llm_leads="auto")) as client:
        eventually(lambda: staff(client, "reports/model")["probe"] == "passed")
        reply = chat(client, "How much is delivery to Malta?")
        assert staff(client, f"messages/{reply['message_id']}/trace")["model_leads"]
    same, other = (start(model(), llm_leads="auto", llm_model=name) for name in ("m", "n"))
    assert [one.lead_policy.status().probe for one in (same, other)] == ["passed", "pending"]


@pytest.mark.anyio
async def test_an_outage_is_no_result(start):
    down = Model(httpx.Response(404, json={"error": {"message": "No such model: m"}}))
    policy = start(down, llm_leads="auto").lead_policy
    for _ in range(3):
        await policy.refresh()
    status = policy.status()
    assert (status.probe, status.leads, "No such model" in status.faults[0]) == ("pending", False, True)
    assert len(down.requests) == 1

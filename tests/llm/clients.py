"""A client for the tests, with its budget in memory."""

import httpx

from app.llm.calls import Limits, LLMClient
from app.llm.client import Prompt
from app.llm.providers import Provider

PROMPT = Prompt("rules", "question")


class Ledger:
    spent = 0

    async def reserve(self, tokens):
        self.spent += tokens
        return ""

    async def settle(self, receipt, difference, cost):
        self.spent += difference

    async def report(self, trouble):
        pass


def llm(model, kind="openai", base_url="http://llm.test/v1", seconds=20, **options):
    http = httpx.AsyncClient(transport=httpx.MockTransport(model))
    client = Provider(kind, "m", base_url, "secret", 0.1, 400, **options).connect(http)
    return LLMClient(client, "m", Limits(400, seconds, 1.5 * seconds, 2), Ledger(), (2, 10))


async def complete(llm, prompt=PROMPT):
    return await llm.complete(prompt, llm.start_turn())

import httpx
import pytest

from app.llm.client import Prompt, ProviderDown
from app.llm.endpoint import Endpoint


@pytest.mark.anyio
async def test_only_the_start_of_an_error_body_is_read():
    sent = []

    async def body():
        yield b'{"error": {"type": "insufficient_quota"}}'
        for number in range(90):
            sent.append(number)
            yield bytes(1_000_000)

    http = httpx.AsyncClient(transport=httpx.MockTransport(lambda _: httpx.Response(429, content=body())))
    with pytest.raises(ProviderDown, match="out of credit"):
        async with Endpoint(http, "http://llm.test", {}).events({}, Prompt("", "")):
            pass
    assert sent == [0]

"""Reads another server's reply without trusting its size."""

import httpx


async def read_at_most(response: httpx.Response, limit: int) -> bytes:
    """The body as far as `limit` bytes. The rest is never fetched."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk[: limit - len(body)]
        if len(body) == limit:
            break
    return bytes(body)

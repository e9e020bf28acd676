"""Chat completions as OpenAI, Ollama, vLLM and llama.cpp serve them."""

import asyncio
from dataclasses import dataclass
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from app.llm.client import ModelFailure, Prompt


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


@dataclass
class OpenAICompatible:
    http: httpx.AsyncClient
    base_url: str
    model: str
    api_key: str | None
    temperature: float | None
    max_tokens: int
    # Ollama reads only max_tokens, which OpenAI's reasoning models refuse.
    max_tokens_field: str
    timeout: float

    async def complete(self, prompt: Prompt) -> str:
        try:
            async with asyncio.timeout(self.timeout):
                response = await self._post(prompt)
                if (
                    self.temperature is not None
                    and response.status_code == 400
                    and "temperature" in response.text
                ):
                    self.temperature = None  # Reasoning models refuse any temperature.
                    response = await self._post(prompt)
        except TimeoutError:
            raise ModelFailure(f"no reply within {self.timeout:g} s") from None
        except httpx.HTTPError as error:
            raise ModelFailure(f"the request failed ({type(error).__name__})") from None
        if response.status_code != 200:
            raise ModelFailure(f"the server answered HTTP {response.status_code}")
        try:
            choice = _Completion.model_validate_json(response.content).choices[0]
        except ValidationError:
            raise ModelFailure("the reply is not a chat completion") from None
        if choice.finish_reason != "stop" or not choice.message.content:
            raise ModelFailure(f"the reply is empty or cut off (finish reason {choice.finish_reason})")
        return choice.message.content

    async def _post(self, prompt: Prompt) -> httpx.Response:
        body: dict[str, Any] = {
            "model": self.model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            self.max_tokens_field: self.max_tokens,
        }
        if self.temperature is not None:
            body["temperature"] = self.temperature
        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        url = f"{self.base_url.rstrip('/')}/chat/completions"
        return await self.http.post(url, json=body, headers=headers, timeout=self.timeout)

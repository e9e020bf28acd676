"""nova-assistant check-llm"""

import asyncio
from functools import partial
from statistics import median

import httpx

from app.errors import SetupError
from app.llm.client import ModelFailure
from app.settings import Settings
from app.storage.database import open_database
from app.terminal import console, note
from app.wiring.llm import build_lead_policy, build_llm_client, build_prompts

# What to look at, by the words of the failure.
_ADVICE = {
    "HTTP 401": "Check NOVA_LLM_API_KEY.",
    "HTTP 403": "Check NOVA_LLM_API_KEY, and that it may use this model.",
    "HTTP 404": "Check NOVA_LLM_MODEL, and NOVA_LLM_BASE_URL, which usually ends in /v1.",
    "HTTP 405": "Check NOVA_LLM_BASE_URL, which usually ends in /v1.",
    "HTTP 400": "Check NOVA_LLM_MODEL, NOVA_LLM_MAX_TOKENS and NOVA_LLM_EXTRA_BODY.",
    "HTTP 422": "Check NOVA_LLM_MODEL, NOVA_LLM_MAX_TOKENS and NOVA_LLM_EXTRA_BODY.",
    "the request failed": "Check NOVA_LLM_BASE_URL, and that the server is running.",
    "the stream ended before": "Check NOVA_LLM_PROVIDER, and that NOVA_LLM_BASE_URL is the API's.",
    "sent HTML": "Check that NOVA_LLM_BASE_URL is the API's address, and not a web page's.",
    "sent JSON": "The server, or a proxy in front of it, must support `stream: true`.",
    "HTTP 30": "Set NOVA_LLM_BASE_URL to the address that it redirects to, which may be https.",
    "raised TypeError at calls.py": "Your class's `stream` must be an async generator.",
}


def check_llm(settings: Settings) -> bool:
    """Whether the model works, and may be trusted to lead."""
    if settings.llm_provider == "none":
        raise SetupError("No language model is set. Set NOVA_LLM_PROVIDER and NOVA_LLM_MODEL.")
    settings.made_data_folder()
    llm, say = build_llm_client(settings, httpx.AsyncClient()), partial(console().print, soft_wrap=True)
    policy = build_lead_policy(
        settings, llm, build_prompts(settings), open_database(settings.database), lambda *_: None
    )
    note(f"Asking {llm.name} about an invented business's pages.")
    try:
        result = asyncio.run(policy.run_probe())
    except ModelFailure as failure:
        advice = next((text for words, text in _ADVICE.items() if words in str(failure)), "")
        say(f"{llm.name} cannot be used: {failure}. {advice}".rstrip())
        return False
    seconds = median(policy.probe.call_seconds)
    say(*result.faults, f"{llm.name} {'passed' if result.passed else 'failed'} the probe.", sep="\n")
    role = (
        "It leads." if policy.leads() else "The local judge decides what is answered, and the model words it."
    )
    say(role if settings.llm_leads == "auto" else f"NOVA_LLM_LEADS is {settings.llm_leads}. {role}")
    # A customer's prompt is about twice as long as the probe's.
    if is_slow := 2 * seconds > settings.llm_timeout:
        say(f"A call took {seconds:.0f} s, so raise NOVA_LLM_TIMEOUT from {settings.llm_timeout:g}.")
    cap, one_call = settings.llm_daily_tokens, settings.llm_prompt_tokens + settings.llm_max_tokens
    if is_capped := cap is not None and cap < one_call:
        say(f"NOVA_LLM_DAILY_TOKENS is too low: one call sets aside up to {one_call:,}.")
    return result.passed and not (is_slow or is_capped)

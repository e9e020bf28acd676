"""Builds the parts that need a language model, but no local one."""

import json
from dataclasses import replace

import httpx
import sqlalchemy as sa

from app.answering.leading import LeadPolicy
from app.answering.probe import Probe
from app.answering.prompt import DEFAULT_TEMPLATE, PromptBuilder
from app.llm.budget import TokenBudget
from app.llm.calls import LOADING_SECONDS, Limits, LLMClient
from app.llm.circuit_breaker import CircuitBreaker
from app.llm.providers import Provider
from app.llm.template import Template
from app.settings import Settings
from app.storage.counters import TokenUsage
from app.storage.database import throwaway_database
from app.storage.notices import TellStaff
from app.storage.probes import ProbeResults
from app.terminal import note


def build_prompts(settings: Settings) -> PromptBuilder:
    template = Template(settings.llm_prompt or DEFAULT_TEMPLATE)
    return PromptBuilder(template, lambda: settings.profile, settings.llm_prompt_tokens)


def build_lead_policy(
    settings: Settings, llm: LLMClient, prompts: PromptBuilder, engine: sa.Engine, tell_staff: TellStaff
) -> LeadPolicy:
    # No customer waits for the probe, and its failures must not keep them from the model.
    seconds = max(LOADING_SECONDS, settings.llm_timeout)
    limits = replace(llm.limits, call_seconds=seconds, turn_seconds=seconds)
    probe = Probe(replace(llm, limits=limits, breaker=CircuitBreaker()), prompts)
    served = [settings.llm_provider, str(settings.llm_base_url), llm.name, settings.llm_max_tokens]
    identity = json.dumps([*served, settings.llm_reasoning_effort, settings.llm_extra_body], sort_keys=True)
    return LeadPolicy(settings.llm_leads, probe, identity, ProbeResults(engine), tell_staff)


def uncapped_budget(settings: Settings) -> TokenBudget:
    return TokenBudget(TokenUsage(throwaway_database()), None, settings.today, lambda _, text: note(text))


def build_llm_client(
    settings: Settings, http: httpx.AsyncClient, budget: TokenBudget | None = None
) -> LLMClient:
    """With no budget, as for an eval's judge, it spends none of the customers' tokens."""
    provider = Provider(
        settings.llm_provider,
        settings.llm_model or settings.llm_provider,
        str(settings.llm_base_url) if settings.llm_base_url else None,
        settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        settings.llm_temperature,
        settings.llm_max_tokens,
        settings.llm_max_tokens_field,
        settings.llm_reasoning_effort,
        settings.llm_extra_body,
    )
    deadline = settings.llm_deadline or 1.5 * settings.llm_timeout
    limits = Limits(settings.llm_max_tokens, settings.llm_timeout, deadline, settings.llm_retries)
    prices = settings.llm_input_price, settings.llm_output_price
    return LLMClient(
        provider.connect(http), provider.model, limits, budget or uncapped_budget(settings), prices
    )

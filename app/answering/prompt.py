"""The prompt that asks a language model for its reply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.answering.model_reply import reply_schema
from app.domain.profile import ShopProfile
from app.errors import SetupError
from app.llm.client import ModelFailure, Prompt
from app.llm.template import Template

PROMPTS = Path(__file__).with_name("prompts")
DEFAULT_TEMPLATE = PROMPTS / "answer.v3.jinja"
_MAX_SEARCHES = 2


@dataclass
class PromptInput:
    """All that the model is told in a turn. The customer's words are masked."""

    message: str
    leads: bool
    # Best first.
    sections: Sequence[str] = ()
    # Each message before this one, after "customer" or "assistant".
    conversation: Sequence[tuple[str, str]] = ()
    # What each does, by its name.
    order_actions: Mapping[str, str] = field(default_factory=dict)
    # The assistant has no phrases of its own in the customer's language.
    needs_text: bool = False
    searches: Sequence[str] = ()
    # Of the model's last reply.
    faults: Sequence[str] = ()

    @property
    def may_search(self) -> bool:
        return self.leads and len(self.searches) < _MAX_SEARCHES


@dataclass(frozen=True)
class PromptBuilder:
    template: Template
    profile: Callable[[], ShopProfile]
    token_budget: int

    def __post_init__(self) -> None:
        advice = f"Start from a copy of {DEFAULT_TEMPLATE}."
        try:
            prompt = self._render(PromptInput("«message»", True, ["«section»"]))
        except SetupError as error:
            raise SetupError(f"{error}. {advice}") from None
        if not all(part in prompt.system + prompt.user for part in ("«message»", "«section»")):
            raise SetupError(f"NOVA_LLM_PROMPT leaves out `message` or `sections`. {advice}")

    def build(self, given: PromptInput) -> tuple[Prompt, int]:
        """The prompt with as many sections as the budget allows, and their number.

        Some servers cut an overlong prompt silently, rules first, so it is never left to them.
        """
        for count in range(len(given.sections), 0, -1) or [0]:
            prompt = self._render(replace(given, sections=given.sections[:count]))
            if prompt.tokens <= self.token_budget:
                return prompt, count
        raise ModelFailure("the prompt does not fit NOVA_LLM_PROMPT_TOKENS")

    def _render(self, given: PromptInput) -> Prompt:
        values = vars(given) | {
            "order_actions": [*given.order_actions.items()],
            "may_search": given.may_search,
        }
        shop = self.profile()
        prompt = self.template.render(shop_name=shop.shop_name, guidance=shop.llm_guidance, **values)
        return replace(prompt, schema=reply_schema(given.leads, bool(given.order_actions)))

"""Staff's routes for escalation rules and pinned sections."""

from typing import Annotated, Literal, Self

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import Staff
from app.api.document_schemas import QuestionText
from app.api.paging import Page
from app.api.problems import documented
from app.api.tickets import Name
from app.channels.http import Strict
from app.desk.rules import MAX_EXAMPLES, RuleService
from app.domain.values import new_id
from app.language.words import tidy
from app.storage.message_rules import MessageRule
from app.storage.tickets import Priority

Examples = Annotated[
    list[QuestionText], Field(min_length=1, max_length=MAX_EXAMPLES, description="They are masked.")
]
_CHANGING = documented(400, 409, 413)


class Escalation(Strict):
    label: Name = Field(examples=["Press"])
    examples: Examples
    priority: Literal["normal", "high", "urgent"] = "normal"
    exceptions: list[QuestionText] = Field(
        [], max_length=MAX_EXAMPLES, description="Messages that it is not for."
    )

    def rule(self, rule_id: str) -> MessageRule:
        return MessageRule(
            tuple(self.examples),
            tidy(self.label),
            Priority[self.priority.upper()],
            exceptions=tuple(self.exceptions),
            id=rule_id,
        )


class EscalationView(BaseModel):
    id: str
    label: str
    examples: list[str]
    exceptions: list[str]
    priority: str

    @classmethod
    def of(cls, rule: MessageRule) -> Self:
        return cls.model_validate({**vars(rule), "priority": Priority(rule.priority).name.lower()})


class Pin(Strict):
    document: str = Field(min_length=1, max_length=2000)
    section: str = Field(max_length=2000, description="Its heading, as in a citation or a search result.")
    examples: Examples

    def rule(self, rule_id: str) -> MessageRule:
        return MessageRule(tuple(self.examples), self.section, document=self.document, id=rule_id)


class PinView(BaseModel):
    id: str
    document: str
    section: str
    examples: list[str]
    is_in_force: bool = Field(description="False while customers have no such section.")


def escalation_routes(rules: RuleService) -> APIRouter:
    routes = APIRouter(
        prefix="/escalations", tags=["Teaching"], responses=documented(401, 404, 422, 429, 503)
    )

    @routes.get("")
    def list_escalations() -> Page[EscalationView]:
        """By label."""
        return Page(items=[*map(EscalationView.of, rules.listed(are_pins=False))])

    @routes.post("", status_code=201, responses=_CHANGING)
    def add_escalation(body: Escalation, staff: Staff) -> EscalationView:
        """Messages like these open a ticket. With a label that is in use, they are added to that rule."""
        return EscalationView.of(rules.save(body.rule(new_id()), staff.actor))

    @routes.put("/{rule_id}", responses=_CHANGING)
    def change_escalation(rule_id: str, body: Escalation, staff: Staff) -> EscalationView:
        """Replace it."""
        return EscalationView.of(rules.save(body.rule(rule_id), staff.actor, replaces=True))

    @routes.delete("/{rule_id}", status_code=204)
    def delete_escalation(rule_id: str, staff: Staff) -> None:
        """Its tickets keep their label."""
        rules.delete(rule_id, staff.actor)

    return routes


def pin_routes(rules: RuleService) -> APIRouter:
    routes = APIRouter(prefix="/pins", tags=["Teaching"], responses=documented(401, 404, 422, 429, 503))

    def view(rule: MessageRule) -> PinView:
        return PinView.model_validate(
            {**vars(rule), "section": rule.label, "is_in_force": rules.is_in_force(rule)}
        )

    @routes.get("")
    def list_pins() -> Page[PinView]:
        """By heading."""
        return Page(items=[*map(view, rules.listed(are_pins=True))])

    @routes.post("", status_code=201, responses=_CHANGING)
    def add_pin(body: Pin, staff: Staff) -> PinView:
        """Questions like these get this section, as it then reads. The document is not changed."""
        return view(rules.save(body.rule(new_id()), staff.actor))

    @routes.put("/{rule_id}", responses=_CHANGING)
    def change_pin(rule_id: str, body: Pin, staff: Staff) -> PinView:
        """Replace it."""
        return view(rules.save(body.rule(rule_id), staff.actor, replaces=True))

    @routes.delete("/{rule_id}", status_code=204)
    def delete_pin(rule_id: str, staff: Staff) -> None:
        """Such questions are searched for again."""
        rules.delete(rule_id, staff.actor)

    return routes

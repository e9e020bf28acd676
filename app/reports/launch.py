"""How far a new shop has come towards going live."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from app.desk.profile import LiveProfile
from app.domain.values import digest, now
from app.outbox.notifier import Notifier
from app.retrieval.manager import IndexManager
from app.storage.conversation_search import ConversationFilter
from app.storage.store import Store

# A shop with this many conversations is plainly running.
_CONVERSATIONS = 50
_REFUSALS_TOLD_A_DAY = 3


class Checklist(BaseModel):
    documents: bool = Field(description="Customers have documents other than the demo's.")
    test: bool = Field(description="A test question has been marked.")
    widget: bool = Field(description="A listed site has loaded the widget.")
    live: bool = Field(description="Customers get replies, and that was chosen or the widget is up.")
    is_new: bool = Field(description="Something is left to do, and there have been few conversations.")


@dataclass
class LaunchService:
    store: Store
    indexes: IndexManager
    profile: LiveProfile
    notifier: Notifier
    is_demo: bool
    _has_seen_widget: bool = False

    def checklist(self) -> Checklist:
        with self.store.reading() as records:
            is_running = records.conversation_search.find(ConversationFilter(), _CONVERSATIONS, 1)
            is_tested = any(question.marks for question in records.test_set.all())
            has_widget = records.setting_changes.note() is not None
        is_chosen = has_widget or "mode" in (*self.profile.chosen, *self.profile.locked)
        steps = {
            "documents": bool(self.indexes.current().passages) and not self.is_demo,
            "test": is_tested,
            "widget": has_widget,
            "live": self.profile().mode != "staff" and is_chosen,
        }
        return Checklist(**steps, is_new=not (is_running or all(steps.values())))

    def note_widget_on(self, origin: str) -> None:
        if not self._has_seen_widget:
            with self.store.writing() as records:
                records.setting_changes.set_note(origin)
            self._has_seen_widget = True

    def note_refused(self, origin: str) -> None:
        """Anybody can claim any origin, so few are told of."""
        prefix = f"origin {now().date()} "
        text = (
            f"A page at {origin} tried to use the chat, and was refused. "
            "If that site is yours, add it to NOVA_CORS_ORIGINS and restart."
        )
        with self.store.writing() as records:
            if records.notices.count(prefix) < _REFUSALS_TOLD_A_DAY:
                self.notifier.add_notice(records, prefix + digest(origin), text)

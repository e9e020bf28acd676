"""Every part of a running assistant, as the entry points see it."""

from dataclasses import dataclass

from app.answering.conflicts import ConflictWatch
from app.assistant.allowance import DailyAllowance
from app.assistant.dialogue import Dialogue
from app.assistant.errands.policy import ReturnPolicy
from app.assistant.turn import Assistant
from app.desk.answers import WrittenAnswers
from app.desk.approvals import ApprovalDesk
from app.desk.courier import Courier
from app.desk.drafts import DraftDesk
from app.desk.tickets import TicketDesk
from app.insights.analyst import Analyst
from app.knowledge.editor import Editor
from app.knowledge.sync import FolderSync
from app.operations.monitor import Monitor
from app.privacy.eraser import Eraser
from app.storage.store import Store


@dataclass(frozen=True)
class Service:
    assistant: Assistant
    dialogue: Dialogue
    store: Store
    tickets: TicketDesk
    drafts: DraftDesk
    approvals: ApprovalDesk
    courier: Courier
    allowance: DailyAllowance
    editor: Editor
    answers: WrittenAnswers
    conflicts: ConflictWatch
    folder: FolderSync | None
    policy: ReturnPolicy
    analyst: Analyst
    eraser: Eraser
    monitor: Monitor
    is_demo: bool

"""The bodies of the routes for documents."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from app.channels.http import Strict
from app.errors import Invalid
from app.guards.messages import check_message
from app.knowledge.document import Document, Passage, Problem, Status, UnreadableDocument
from app.knowledge.front_matter import MAX_LIST_ITEMS, FrontMatter, from_values
from app.retrieval.sections import Section
from app.retrieval.snapshot import IndexSnapshot
from app.storage.documents import DocumentEntry, Event

Line = Annotated[str, Field(max_length=300)]
QuestionText = Annotated[Line, Field(min_length=1), AfterValidator(check_message)]
_MAX_ANSWER_CHARACTERS = 3000


class DocumentSettings(Strict):
    """What front matter can say. One that is left out is inherited; an empty one is cleared."""

    audience: (
        Annotated[Literal["customers", "staff"], BeforeValidator(lambda v: str(v).strip().lower())] | None
    ) = Field(None, description="A new document must state it, here or in its front matter.")
    title: Line | None = None
    url: Annotated[str, Field(max_length=2000)] | None = None
    effective_date: Line | None = Field(None, description="Its first day in force.")
    expires: Line | None = Field(None, description="Its last day in force.")
    keywords: Annotated[list[Line], Field(max_length=MAX_LIST_ITEMS)] | None = None
    questions: Annotated[list[Line], Field(max_length=MAX_LIST_ITEMS)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _ignore_case(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {key.lower().replace("-", "_"): value for key, value in values.items() if value is not None}

    def read(self, name: str) -> FrontMatter:
        try:
            return from_values(self.model_dump(exclude_none=True))
        except UnreadableDocument as error:
            raise Invalid(f"{error.about(name)}. Nothing was changed.") from None


class Questions(Strict):
    questions: list[QuestionText] = Field(
        min_length=1,
        max_length=MAX_LIST_ITEMS,
        description="They are masked. The first in everyday words is its title.",
    )


class WrittenAnswer(Questions):
    not_personal: list[Line] = Field(
        [], max_length=MAX_LIST_ITEMS, description="Brands, or the shop's own details, that would be masked."
    )
    answer: Annotated[
        str, Field(min_length=1, max_length=_MAX_ANSWER_CHARACTERS), AfterValidator(check_message)
    ]


class AnswerView(BaseModel):
    name: str
    questions: list[str]
    answer: str

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(name=document.name, questions=[*document.questions], answer=document.body.strip())


class SectionView(BaseModel):
    document: str
    section: str
    label: str

    @classmethod
    def of(cls, section: Section) -> Self:
        first = section.passages[0]
        return cls(document=first.document.name, section=first.section, label=section.suggestion.label)


class Described(BaseModel):
    name: str
    title: str | None = None
    url: str | None = None
    audience: str | None = None
    effective_date: date | None = None
    expires: date | None = None
    keywords: list[str] = []
    questions: list[str] = []
    version: str | None = Field(None, description="Null if none is being served.")


class EarlierVersion(Described):
    status: Status
    last_day: date = Field(description="Its own, or the day before the next version's first.")


class DocumentView(Described):
    """Of a document with a version still to come, this is the last one."""

    earlier: list[EarlierVersion] = Field(description="The versions that serve before this one, in order.")
    warnings: list[str] = Field(
        [],
        description="What was not read. For one document alone, also those that it disagrees with.",
    )
    status: Status | Literal["failed", "deleted"] = Field(
        description="`expiring` is in force for under 30 more days. `failed` may still have a version served."
    )
    passages: int = 0
    source: Literal["folder", "upload", "site"]
    overrides_folder: bool = Field(description="Staff's change stands in place of the folder's file.")
    problem: str | None
    changed_at: datetime

    @classmethod
    def of(cls, entry: DocumentEntry, snapshot: IndexSnapshot, day: date, **more: object) -> Self:
        *before, indexed = snapshot.schedules.get(entry.name, [None])
        earlier = [
            {**vars(one.document), "status": one.document.status(day), "last_day": last_day}
            for one in before
            if one and (last_day := snapshot.last_day(one.document)) >= day
        ]
        status = indexed.document.status(day) if indexed else "deleted"
        return cls.model_validate(
            {
                **(vars(indexed.document) if indexed else {"name": entry.name}),
                "status": "failed" if entry.problem else status,
                "passages": sum(not passage.example for passage in indexed.passages) if indexed else 0,
                "source": "site" if entry.source_id else "upload" if entry.is_staffs else "folder",
                "overrides_folder": entry.is_staffs and entry.file_digest is not None,
                "problem": entry.problem and str(Problem(entry.name, entry.problem_line, entry.problem)),
                "earlier": earlier,
                "changed_at": entry.changed_at,
                **more,
            }
        )


class PassageView(BaseModel):
    section: str
    text: str
    page: int | None

    @classmethod
    def of(cls, passage: Passage) -> Self:
        return cls(section=passage.section, text=passage.text, page=passage.page(passage.sentences))


class HistoryItem(BaseModel):
    id: str
    event: Event
    author: str | None = Field(description="Null for the folder or a site.")
    created_at: datetime


class DocumentDetail(DocumentView):
    text: list[PassageView] = Field(description="Its first 1,000 passages.")
    left_out: list[str] = Field(description="Sentences that read as instructions to an AI.")
    history: list[HistoryItem] = Field(description="Latest first.")


class VersionView(Described):
    text: str = Field(description="As it was read, in Markdown.")

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls.model_validate({**vars(document), "text": document.body})

"""One question, as it is searched for."""

from dataclasses import dataclass
from functools import cached_property

from app.language.geography import Place
from app.locales import Language
from app.retrieval.codes import Code, find_codes
from app.retrieval.sections import Section


@dataclass(frozen=True)
class Query:
    text: str
    language: Language
    # The earlier question that a follow-up leans on.
    subject: str | None = None
    # Earlier messages, latest last. They pull the search towards the conversation's topic.
    background: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()
    # It asks for a whole topic, list or procedure.
    is_broad: bool = False
    # The customer chose this one from the suggestions.
    section: Section | None = None
    finds_written_answers: bool = False

    @property
    def whole(self) -> str:
        return f"{self.subject} {self.text}" if self.subject else self.text

    @cached_property
    def codes(self) -> set[Code]:
        """A follow-up's own code replaces the subject's code from the same series."""
        own = find_codes(self.text)
        families = {code.family for code in own}
        return own | {code for code in find_codes(self.subject or "") if code.family not in families}

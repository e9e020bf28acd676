"""Eval cases: one JSON object a line."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from app.errors import SetupError
from app.guards.messages import check_message

Line = TypeVar("Line", bound=BaseModel)


class Case(BaseModel):
    id: str
    # The first tag is the category that the case is reported under.
    tags: list[str] = []
    turns: list[Annotated[str, AfterValidator(check_message)]] = Field(min_length=1)
    expect: Literal["answer", "handoff", "no_answer", "chat", "harmless"]
    reason: str | None = None
    documents: list[str] = []
    evidence: list[str] = []
    must_include: list[list[str]] = []
    must_not_include: list[str] = []

    @property
    def category(self) -> str:
        return self.tags[0] if self.tags else self.expect

    def is_gold(self, document: str) -> bool:
        return Path(document).stem in {Path(name).stem for name in self.documents}


def read_cases(path: Path) -> list[Case]:
    return read_lines(path, Case)


def read_lines(path: Path, shape: type[Line]) -> list[Line]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise SetupError(f"The cases file {path} cannot be read ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise SetupError(f"The cases file {path} is not UTF-8 text; save it as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [shape.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"])) or "each line must be one JSON object"
            raise SetupError(f"{path}:{number}: {field}: {first['msg']}") from None
    if not cases:
        raise SetupError(f"The cases file {path} holds no case.")
    return cases

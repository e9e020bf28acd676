"""Prompts, from template files with a `system` and a `user` block."""

import hashlib
import unicodedata
from pathlib import Path

import jinja2

from app.errors import SetupError
from app.llm.client import Prompt


class Template:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            source = path.read_text("utf-8-sig")
            self._template = jinja2.Template(source, undefined=jinja2.StrictUndefined)
        except (OSError, UnicodeDecodeError, jinja2.TemplateError) as error:
            raise SetupError(f"The prompt template {path} cannot be used: {error}") from None
        # The digest tells an edited file from the one whose name it kept.
        self.version = f"{path.stem}@{hashlib.sha256(source.encode()).hexdigest()[:8]}"

    def render(self, **values: object) -> Prompt:
        context = self._template.new_context({name: _untrusted(value) for name, value in values.items()})
        try:
            system, user = ("".join(self._template.blocks[name](context)) for name in ("system", "user"))
            return Prompt(system, user)
        except KeyError as error:
            raise SetupError(f"The prompt template {self._path} has no {error} block.") from None
        except jinja2.TemplateError as error:
            raise SetupError(f"The prompt template {self._path} cannot be used: {error}") from None


def _untrusted(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_untrusted(item) for item in value]
    return unicodedata.normalize("NFKC", value).replace("<", "&lt;") if isinstance(value, str) else value

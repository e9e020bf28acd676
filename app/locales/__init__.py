"""A language is a folder here. Nothing else names one, but for the models that read only English."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import yaml

LOCALES = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = tuple(dict.fromkeys([ENGLISH, *sorted(file.parent.name for file in LOCALES.glob("*/cues.yaml"))]))

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]


@cache
def locale_data(language: Language, file: str) -> dict[str, Any]:
    return dict(yaml.safe_load((LOCALES / language / f"{file}.yaml").read_text("utf-8")))


def entries(name: str, file: str = "cues") -> list[Any]:
    """From every language that has it, since customers mix languages."""
    given = (locale_data(language, file) for language in LANGUAGES)
    return [data[name] for data in given if name in data] or [locale_data(ENGLISH, file)[name]]


def cue(name: str, file: str = "cues") -> str:
    """A regular expression for this turn of phrase in any language."""
    return f"(?:{'|'.join(entries(name, file))})"


def cue_words(name: str, file: str = "cues") -> list[str]:
    """Of a cue that is a plain list of words."""
    return "|".join(entries(name, file)).split("|")


def not_after(name: str, file: str = "cues") -> str:
    return "".join(f"(?<!{word} )" for word in cue_words(name, file))

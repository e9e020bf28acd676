"""A language is a folder here. Nothing else names one, but for the models that read only English."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import yaml

from app.errors import SetupError

LOCALES = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = tuple(dict.fromkeys([ENGLISH, *sorted(file.parent.name for file in LOCALES.glob("*/cues.yaml"))]))

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]


@cache
def locale_data(language: Language, file: str) -> dict[str, Any]:
    path = LOCALES / language / f"{file}.yaml"
    try:
        data = dict(yaml.load(path.read_text("utf-8-sig"), yaml.BaseLoader))  # To this one, "no" is a word.
        for pattern in data.values() if file in ("cues", "files") else ():
            re.compile(pattern)
    except (OSError, yaml.YAMLError, re.error) as error:
        raise SetupError(f"{path} cannot be used: {getattr(error, 'pattern', '')} {error}") from None
    if (
        file == "wording"
        and language != ENGLISH
        and (lost := locale_data(ENGLISH, file).keys() - data.keys())
    ):
        raise SetupError(f"{path} lacks the phrase {min(lost)}.")
    return data


def entries(name: str, file: str = "cues") -> list[Any]:
    """From every language that has it, since customers mix languages."""
    given = (locale_data(language, file) for language in LANGUAGES)
    return [data[name] for data in given if name in data] or [locale_data(ENGLISH, file)[name]]


@cache
def cue(name: str, file: str = "cues") -> str:
    """A regular expression for this turn of phrase in any language."""
    return f"(?:{'|'.join(entries(name, file))})"


@cache
def cue_words(name: str, file: str = "cues") -> tuple[str, ...]:
    """Of a cue that is a plain list of words."""
    return tuple("|".join(entries(name, file)).split("|"))


def not_after(name: str, file: str = "cues") -> str:
    return "".join(f"(?<!{word} )" for word in cue_words(name, file))

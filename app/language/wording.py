"""The assistant's own words, which a shop can replace."""

from datetime import date
from pathlib import Path
from string import Formatter

import yaml
from babel import Locale
from babel.dates import format_date
from pydantic import TypeAdapter, ValidationError

from app.errors import SetupError
from app.locales import ENGLISH, LANGUAGES, Language, locale_data


def language_name(language: Language, said_in: Language = ENGLISH) -> str:
    return str(Locale(language).get_display_name(said_in))


class Wording:
    def __init__(self, emergency_number: str, overrides: Path | None = None) -> None:
        self._emergency_number = emergency_number
        self._phrases: dict[Language, dict[str, str]] = {
            language: dict(locale_data(language, "wording")) for language in LANGUAGES
        }
        if overrides:
            self._override(overrides)

    def say(self, key: str, language: Language, **values: object) -> str:
        style = locale_data(language, "formats")["date"]
        values |= {name: format_date(v, style, language) for name, v in values.items() if isinstance(v, date)}
        return self._phrases[language][key].format(emergency_number=self._emergency_number, **values)

    def _override(self, path: Path) -> None:
        try:
            given = TypeAdapter(dict[Language, dict[str, str]]).validate_python(
                yaml.safe_load(path.read_text("utf-8-sig"))
            )
            for language, wording in given.items():
                for key, text in wording.items():
                    self._replace(language, key, text)
        except ValidationError:
            raise SetupError(
                f"The wording file {path} must hold 'key: text' lines under {': or '.join(LANGUAGES)}:."
            ) from None
        except (OSError, ValueError, yaml.YAMLError) as error:
            raise SetupError(
                f"The wording file {path} cannot be used: {' '.join(str(error).split())}"
            ) from None

    def _replace(self, language: Language, key: str, text: str) -> None:
        if key not in self._phrases[language]:
            raise ValueError(f"there is no phrase called '{key}'")
        if (
            unknown := _placeholders(text)
            - _placeholders(self._phrases[language][key])
            - {"emergency_number"}
        ):
            raise ValueError(f"'{key}' has no placeholder {{{min(unknown)}}}")
        self._phrases[language][key] = text


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}

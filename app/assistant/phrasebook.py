"""The assistant's own words, which a shop can replace."""

from pathlib import Path
from string import Formatter

import yaml
from pydantic import TypeAdapter, ValidationError

from app.errors import SetupError
from app.language.detection import LANGUAGE_NAMES, Language

_BUILT_IN = Path(__file__).with_name("wording")


class Phrasebook:
    def __init__(self, emergency_number: str, overrides: Path | None = None) -> None:
        self._emergency_number = emergency_number
        self._phrases: dict[Language, dict[str, str]] = {
            language: yaml.safe_load((_BUILT_IN / f"{language}.yaml").read_text("utf-8"))
            for language in LANGUAGE_NAMES
        }
        if overrides:
            self._override(overrides)

    def say(self, key: str, language: Language, **values: str) -> str:
        return self._phrases[language][key].format(emergency_number=self._emergency_number, **values)

    def _override(self, path: Path) -> None:
        try:
            given = TypeAdapter(dict[Language, dict[str, str]]).validate_python(
                yaml.safe_load(path.read_text("utf-8-sig"))
            )
            for language, phrases in given.items():
                for key, text in phrases.items():
                    self._replace(language, key, text)
        except ValidationError:
            raise SetupError(
                f"The wording file {path} must hold 'key: text' lines under en: or es:."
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

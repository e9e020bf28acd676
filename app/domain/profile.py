"""The settings that can change while the server runs."""

from dataclasses import dataclass
from typing import Literal

Mode = Literal["auto", "draft", "staff"]


@dataclass(frozen=True)
class ShopProfile:
    """Each field has a setting of the same name."""

    shop_name: str | None = None
    colour: str | None = None
    greeting: str | None = None
    llm_guidance: str | None = None
    opening_hours: str | None = None
    mode: Mode = "auto"
    min_confidence: float = 0.55

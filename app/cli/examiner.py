"""Plays eval cases against this process or a server. The models are loaded only once something needs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from app.cli.terminal import note, progress
from app.evaluation.cases import Case
from app.evaluation.scoring import Result, score
from app.evaluation.targets import Remote, Target
from app.knowledge.folder import read_folder
from app.settings import Settings

if TYPE_CHECKING:
    from app.evaluation.in_process import InProcess
    from app.inference.models import Models


@dataclass
class Examiner:
    settings: Settings
    url: str | None = None
    _shops: dict[Path, "InProcess"] = field(default_factory=dict)

    @cached_property
    def models(self) -> "Models":
        note("Loading the models.")
        from app.main import load_models

        return load_models(self.settings)

    def in_process(self, kb: Path) -> "InProcess":
        from app.evaluation.in_process import InProcess
        from app.main import build_service

        if kb not in self._shops:
            shop = self.settings.model_copy(update={"kb": kb})
            # The demo is scored as `make run` serves it.
            shop = (
                shop.model_copy(update={"orders": "demo"}) if shop.is_demo and shop.orders == "none" else shop
            )
            self._shops[kb] = InProcess(
                build_service(shop, httpx.AsyncClient(), self.models, progress, "eval").assistant
            )
        return self._shops[kb]

    async def play(self, label: str, cases: Sequence[Case], kb: Path) -> list[Result]:
        key = self.settings.staff_key.get_secret_value() if self.settings.staff_key else None
        target: Target = Remote(httpx.AsyncClient(), self.url, key) if self.url else self.in_process(kb)
        documents, today = read_folder(kb).documents, self.settings.today()
        results = [
            score(case, await target.play(case.turns), documents, today) for case in progress(cases, label)
        ]
        return [self._checked(result) if result.seen.is_written else result for result in results]

    def _checked(self, result: Result) -> Result:
        from app.evaluation.faithfulness import supported_claims
        from app.main import build_verifier

        return replace(
            result, supported=tuple(supported_claims(result.case, result.seen, build_verifier(self.models)))
        )

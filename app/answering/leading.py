"""Whether the language model leads: by the setting, or by the probe's stored result."""

import time
from dataclasses import dataclass, field
from typing import Literal

from anyio import to_thread
from pydantic import BaseModel, Field

from app.answering.probe import Probe
from app.domain.values import digest
from app.llm.client import ModelFailure
from app.storage.notices import TellStaff
from app.storage.probes import ProbeResult, ProbeResults

Leads = Literal["auto", "yes", "no"]
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 5, 900


class ModelStatus(BaseModel, json_schema_serialization_defaults_required=True):
    model: str | None = Field(None, description="Null when replies only quote.")
    setting: Leads = Field("auto", description="NOVA_LLM_LEADS.")
    leads: bool = False
    probe: Literal["passed", "failed", "pending", "not_needed"] = "not_needed"
    faults: list[str] = Field([], description="What it got wrong, or why the probe has not finished.")


@dataclass
class LeadPolicy:
    setting: Leads
    probe: Probe
    # Tells one model from another, on the same server or not.
    model_identity: str
    results: ProbeResults
    tell_staff: TellStaff
    _result: ProbeResult | None = field(default=None, init=False)
    _trouble: str | None = field(default=None, init=False)
    _wait: float = field(default=_FIRST_WAIT_SECONDS, init=False)
    _next_try: float = field(default=0.0, init=False)

    def __post_init__(self) -> None:
        self._key = digest(f"{self.model_identity} {self.probe.version}")
        self._result = self.results.get(self._key)

    def leads(self) -> bool:
        return bool(self._result and self._result.passed) if self.setting == "auto" else self.setting == "yes"

    def status(self) -> ModelStatus:
        status = ModelStatus(model=self.probe.llm.name, setting=self.setting, leads=self.leads())
        if self._result:
            status.probe, status.faults = "passed" if self._result.passed else "failed", self._result.faults
        elif self.setting == "auto":
            status.probe, status.faults = "pending", [self._trouble] if self._trouble else []
        return status

    async def refresh(self) -> None:
        """Takes up a result that another replica or `check-llm` has stored, or else runs the probe."""
        self._result = await to_thread.run_sync(self.results.get, self._key)
        if self._result or self.setting != "auto" or time.monotonic() < self._next_try:
            return
        try:
            result = await self.run_probe()
        except ModelFailure as failure:
            self._trouble = f"The probe will be tried again: {failure}."
            self._next_try, self._wait = (
                time.monotonic() + self._wait,
                min(2 * self._wait, _LONGEST_WAIT_SECONDS),
            )
            return
        if not result.passed:
            text = f"{self.probe.llm.name} failed the probe, so it only words answers. {result.faults[0]}"
            await to_thread.run_sync(self.tell_staff, f"probe {self._key}", text)

    async def run_probe(self) -> ProbeResult:
        self._result = result = await self.probe.run()
        await to_thread.run_sync(self.results.put, self._key, result)
        return result

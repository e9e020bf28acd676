"""Staff's routes for the settings that change without a restart, and for a new shop's checklist."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import AfterValidator, BaseModel, Field, model_validator

from app.api.access import Staff
from app.api.problems import documented
from app.api.tickets import Name
from app.channels.http import Strict
from app.desk.profile import LiveProfile
from app.domain.profile import Mode, ShopProfile
from app.guards.messages import check_message
from app.reports.launch import Checklist, LaunchService
from app.settings.kinds import Colour, Guidance, Hours, Share

_TEXT = AfterValidator(check_message)


class SettingChanges(Strict):
    """One that is left out stays as it is. Null, or an empty text, goes back to the default."""

    shop_name: Name | None = None
    colour: Colour | None = None
    greeting: Annotated[str, Field(max_length=500), _TEXT] | None = None
    llm_guidance: Annotated[Guidance, _TEXT] | None = None
    opening_hours: Annotated[Hours, _TEXT] | None = None
    mode: Mode | None = None
    min_confidence: Share | None = None

    @model_validator(mode="before")
    @classmethod
    def _empty_is_null(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {name: (v.strip() or None) if isinstance(v, str) else v for name, v in values.items()}


class SettingsView(BaseModel):
    values: ShopProfile
    locked: list[str] = Field(description="Those that an environment variable sets.")


def settings_routes(profile: LiveProfile, launch: LaunchService) -> APIRouter:
    routes = APIRouter(tags=["Settings"], responses=documented(401, 422, 429, 503))

    @routes.get("/settings")
    def read_settings() -> SettingsView:
        """As they are in force."""
        profile.refresh()
        return SettingsView(values=profile(), locked=sorted(profile.locked))

    @routes.patch("/settings", responses=documented(400, 409, 413))
    def change_settings(body: SettingChanges, staff: Staff) -> SettingsView:
        """Every replica takes them up within a second."""
        profile.change(body.model_dump(exclude_unset=True), staff.actor)
        return read_settings()

    @routes.get("/checklist")
    def checklist() -> Checklist:
        """The steps from a new install to a live chat."""
        return launch.checklist()

    return routes

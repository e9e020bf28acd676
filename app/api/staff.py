"""The routes by which staff see who they are, and admins manage them."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field

from app.api.access import Staff
from app.api.paging import Page
from app.api.problems import documented
from app.api.tickets import Name
from app.auth.directory import StaffDirectory
from app.auth.staff import StaffMember
from app.channels.http import Strict
from app.errors import Invalid
from app.guards.emails import check_email
from app.storage.keys import StaffKey, StaffRole


class RoleChange(Strict):
    role: StaffRole


class NewMember(RoleChange):
    name: Name
    email: Annotated[str, Field(max_length=254), AfterValidator(check_email)] | None = Field(
        None, description="For single sign-on. They then get no key."
    )


class NewKey(BaseModel):
    key: str | None = Field(description="It is shown only now.")


class MemberView(BaseModel):
    name: str
    role: StaffRole
    email: str | None
    created_at: datetime

    @classmethod
    def of(cls, key: StaffKey) -> Self:
        return cls.model_validate(vars(key))


def colleague_routes(directory: StaffDirectory) -> APIRouter:
    routes = APIRouter(tags=["Staff"], responses=documented(401, 422, 429, 503))

    @routes.get("/me")
    async def who_am_i(staff: Staff) -> StaffMember:
        """Whose key this is."""
        return staff

    @routes.post("/me/sign-out", status_code=204)
    def sign_out(request: Request) -> None:
        """End a session that single sign-on started. A key goes on working."""
        directory.end_session(request.headers["authorization"].partition(" ")[2].strip())

    @routes.get("/colleagues")
    def colleagues() -> Page[str]:
        """Those to whom a ticket can be assigned."""
        return Page(items=sorted(member.name for member in directory.members()))

    return routes


def staff_routes(directory: StaffDirectory, has_single_sign_on: bool) -> APIRouter:
    routes = APIRouter(prefix="/staff", tags=["Staff"], responses=documented(401, 404, 409, 422, 429, 503))

    @routes.get("")
    def list_staff() -> Page[MemberView]:
        """Everybody with access of their own."""
        return Page(items=[*map(MemberView.of, directory.members())])

    @routes.post("", status_code=201, responses=documented(400, 413))
    def add_member(body: NewMember, staff: Staff) -> NewKey:
        """Give somebody access."""
        if body.email and not has_single_sign_on:
            raise Invalid("An address is for single sign-on, and NOVA_OIDC_ISSUER is not set.")
        return NewKey(key=directory.add(body.name, body.role, body.email, staff.actor))

    @routes.patch("/{name:path}", responses=documented(400, 413))
    def change_role(name: str, body: RoleChange, staff: Staff) -> MemberView:
        """It holds from their next request."""
        return MemberView.of(directory.change_role(name, body.role, staff.actor))

    @routes.delete("/{name:path}", status_code=204)
    def revoke(name: str, staff: Staff) -> None:
        """End their key and their sessions."""
        directory.revoke(name, staff.actor)

    return routes

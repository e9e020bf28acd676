"""Staff's routes for saved replies."""

from fastapi import APIRouter

from app.api.access import Staff
from app.api.paging import Page
from app.api.problems import documented
from app.api.tickets import Name
from app.channels.http import Message, Strict
from app.desk.saved_replies import SavedReplyService
from app.storage.saved_replies import SavedReply


class SavedReplyBody(Strict):
    title: Name
    text: Message


def saved_reply_routes(replies: SavedReplyService) -> APIRouter:
    routes = APIRouter(
        prefix="/saved-replies", tags=["Tickets"], responses=documented(401, 404, 422, 429, 503)
    )
    changing = documented(400, 409, 413)

    @routes.get("")
    def list_saved_replies() -> Page[SavedReply]:
        """By title."""
        return Page(items=replies.all())

    @routes.post("", status_code=201, responses=changing)
    def add_saved_reply(body: SavedReplyBody, staff: Staff) -> SavedReply:
        """Keep a reply for everybody to put into tickets."""
        return replies.save(SavedReply(body.title, body.text), staff.actor)

    @routes.put("/{reply_id}", responses=changing)
    def change_saved_reply(reply_id: str, body: SavedReplyBody, staff: Staff) -> SavedReply:
        """Replace its title and text."""
        return replies.save(SavedReply(body.title, body.text, reply_id), staff.actor, replaces=True)

    @routes.delete("/{reply_id}", status_code=204)
    def delete_saved_reply(reply_id: str, staff: Staff) -> None:
        """Replies that were sent with it stay."""
        replies.delete(reply_id, staff.actor)

    return routes

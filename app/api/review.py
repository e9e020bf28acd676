"""Staff's routes for the weekly review."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.paging import Page
from app.api.problems import documented
from app.channels.http import Strict
from app.evaluation.cases import Case
from app.evaluation.review import ReviewItem, ReviewService


class ReviewMark(Strict):
    right: bool


def review_routes(review: ReviewService) -> APIRouter:
    routes = APIRouter(tags=["Review"], responses=documented(401, 422, 429, 503))

    @routes.get("/reports/review")
    def sample(
        week_of: Annotated[
            date | None, Query(ge=date(2000, 1, 3), le=date(2999, 1, 1), description="Default: today.")
        ] = None,
    ) -> Page[ReviewItem]:
        """Twenty of the week's replies, drawn at random. Those already marked stay in it."""
        return Page(items=review.sample(week_of))

    @routes.post("/messages/{message_id}/review", responses=documented(400, 404, 413))
    def mark(message_id: str, body: ReviewMark) -> ReviewItem:
        """Mark a reply right or wrong. Changing the mark withdraws any eval case made of it."""
        return review.mark(message_id, body.right)

    @routes.post("/messages/{message_id}/eval-case", responses=documented(404, 409))
    async def make_case(message_id: str) -> Case:
        """Make an eval case of a marked reply, with personal details masked."""
        return await review.make_case(message_id)

    @routes.get(
        "/reports/eval-cases.jsonl",
        response_class=Response,
        responses={200: {"content": {"application/jsonl": {}}}},
    )
    def eval_cases() -> Response:
        """Every case made so far, as a file for `nova-assistant eval`."""
        return Response(review.cases(), media_type="application/jsonl")

    return routes

"""An email that is about an order may ask other things too, and there is no quick second message."""

from dataclasses import replace

from app import thresholds
from app.answering.excerpts import choose_excerpts, paragraphs
from app.chat.context import TurnContext
from app.chat.search import retrieve
from app.domain.reply import Reply
from app.inference.models import Models
from app.orders import parsing
from app.retrieval.query import Query


async def with_other_questions(turn: TurnContext, reply: Reply, models: Models) -> Reply:
    if turn.message.channel != "email":
        return reply
    queries = await models.executor.run(turn.analysis.queries)
    if len(queries) < 2:
        return reply
    asked = await models.executor.run(lambda: [query for query in queries if _is_general(query, models)])
    findings = [
        one for one in (await retrieve(turn, models, even_if_sure=True)).answers if one.query in asked
    ]
    excerpts = choose_excerpts(findings, turn.analysis.index) if findings else []
    first = len(reply.citations) + 1
    citations = (*reply.citations, *(one.cite(number) for number, one in enumerate(excerpts, first)))
    # The order's reply comes last, since it may end in a question.
    answer = "\n\n".join([*paragraphs(excerpts, first), reply.answer])
    return replace(reply, answer=answer, citations=citations, is_partial=len(findings) < len(asked))


def _is_general(query: Query, models: Models) -> bool:
    shares = models.order_intents.classify(parsing.without_details(query.text, None))
    return shares["other"] > 1 - thresholds.ORDER_LIKELY

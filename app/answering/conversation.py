"""The conversation as a language model is told it: masked, and with its earlier parts cut short."""

import re
import textwrap

from app.answering.answerer import Question
from app.answering.prompt import PromptInput
from app.guards.details import Kind
from app.guards.masking import Placeholders
from app.language.parts import shorten

_REPLY_CHARACTERS = 450


def masked_input(question: Question, leads: bool, placeholders: Placeholders) -> PromptInput:
    said = [
        (speaker, text)
        for exchange in question.earlier
        for speaker, text in (("customer", exchange.message), ("assistant", exchange.reply))
        if text
    ]
    texts = placeholders.mask([*(text for _, text in said), question.text], question.index.masker)
    # Only afterwards, since an address with the number in it would no longer be known for one.
    for number in question.order_numbers:
        pattern = re.compile(rf"(?<!\w){re.escape(number)}(?!\w)")
        texts = [pattern.sub(lambda match: placeholders(Kind.ORDER, match[0]), text) for text in texts]
    conversation = [
        (speaker, shorten(text) if speaker == "customer" else textwrap.shorten(text, _REPLY_CHARACTERS))
        for (speaker, _), text in zip(said, texts, strict=False)
    ]
    actions = question.order_actions if leads else {}
    return PromptInput(texts[-1], leads, (), conversation, actions, question.is_other_language)

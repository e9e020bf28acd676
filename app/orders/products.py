"""Answers a question about a product's price or stock from the shop's live catalogue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.reply import Link, Outcome, Reply
from app.language.wording import Wording
from app.language.words import for_model, without_accents
from app.locales import Language, cue
from app.orders.actions.status import amount
from app.orders.backends.catalogue import Catalogue, Product, Variant
from app.orders.parsing import says

_NOT_A_NAME = re.compile(rf"{cue('about_any_product')}|{cue('asks')}|{cue('small_word')}|{cue('hello')}")
_WORDS_SEARCHED, _PRODUCTS_TOLD, _VARIANTS_TOLD = 5, 3, 8


@dataclass(frozen=True)
class ProductAnswerer:
    catalogue: Catalogue
    wording: Wording

    async def reply(self, message: str, earlier: Sequence[str], language: Language) -> Reply | None:
        """None unless a published product has the name. Or BackendDown."""
        own = _words(message)
        # "The blue one" is a variant of whatever was spoken of last.
        before = [words for text in reversed(earlier) if (words := _words(text))][:2]
        subjects = [*before, own] if says("the_same_product", message) or not own else [own, *before[:1]]
        for subject in filter(None, subjects):
            found = await self.catalogue.products(subject[:_WORDS_SEARCHED])
            products, is_meant = (
                _named(found, subject, own),
                subject is own or says("the_same_product", message),
            )
            if products and (is_meant or _has_variants(products, own)):
                return self._told(products, own, subject, language)
        return None

    def _told(
        self, products: Sequence[Product], own: list[str], subject: list[str], language: Language
    ) -> Reply:
        paragraphs, links = [], []
        for product in products[:_PRODUCTS_TOLD]:
            variants = _meant(_meant(product.variants, own), subject)
            lines = [f"- {self._line(variant, product, language)}" for variant in variants[:_VARIANTS_TOLD]]
            text = (
                f"{product.name}: {lines[0][2:]}."
                if len(lines) == 1
                else "\n".join([f"{product.name}:", *lines])
            )
            has_more = product.has_more or len(variants) > _VARIANTS_TOLD
            link = Link.resolved(product.name, product.url, None)
            links += [link] if link else []
            page = self.wording.say(
                "more_variants" if has_more else "product_page", language, url=link and link.url
            )
            paragraphs.append(f"{text}\n{page}" if link else text)
        return Reply(Outcome.ANSWERED, "\n\n".join(paragraphs), 1.0, product_links=tuple(links))

    def _line(self, variant: Variant, product: Product, language: Language) -> str:
        price = None if variant.price is None else amount(variant.price, product.currency, language)
        stock = variant.stock and self.wording.say(variant.stock, language)
        return ", ".join(filter(None, [variant.name, price, stock]))


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", for_model(text))
    return list(dict.fromkeys(_singular(word) for word in words if not _NOT_A_NAME.fullmatch(word)))


def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?<!s)s$", "", word)


def _shared(name: str, words: Sequence[str]) -> int:
    own = {_singular(word) for word in re.findall(r"[^\W_]+", without_accents(for_model(name)))}
    return len(own.intersection(map(without_accents, words)))


def _named(products: Sequence[Product], subject: list[str], own: list[str]) -> list[Product]:
    """The best, if their names and variants account for most of the words. A search is looser than that."""
    scores = [
        (
            _shared(f"{one.name} {' '.join(v.name for v in one.variants)}", subject),
            _shared(one.name, [*subject, *own]),
        )
        for one in products
    ]
    best = max((score for score in scores if score[1]), default=(0, 0))
    is_enough = best[1] and 2 * best[0] >= min(len(subject), _WORDS_SEARCHED)
    return [
        one
        for one, score in zip(products, scores, strict=True)
        if is_enough and score == best and one.variants
    ]


def _has_variants(products: Sequence[Product], words: list[str]) -> bool:
    return not words or any(_shared(variant.name, words) for one in products for variant in one.variants)


def _meant(variants: Sequence[Variant], words: list[str]) -> list[Variant]:
    most = max(_shared(variant.name, words) for variant in variants)
    return [variant for variant in variants if _shared(variant.name, words) == most]

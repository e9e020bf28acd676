"""Which products a message names, what it says of each, and how that changes what was said before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz

from app import thresholds
from app.domain.order_state import ALL, ANOTHER, EVERYTHING, Line, Mention, Slot, Statement
from app.inference.models import Models
from app.language.words import telling_stems, without_accents
from app.locales import Language, cue, cue_words
from app.orders import parsing
from app.orders.parsing import says
from app.orders.product_facts import condition_in, count_in, is_opened_in

Products = Sequence[tuple[str, str]]

_STEM, _MISSPELT, _WORDS_COMPARED, _PRODUCTS_COMPARED, _CLAUSES = 5, 82, 8, 40, 25
_AFTER_A_DETERMINER = re.compile(rf"\b(?:{cue('determiner')}|\d+) (?=(\w+))")
_NOT_A_PRODUCT = re.compile("|".join(map(cue, ("not_a_product", "returning", "undoes", "faulty", "unused"))))
_ONLY_A_NAME = re.compile(rf"{cue('and')} {cue('determiner')}(?: \w+){{1,2}}")
_RULED_OUT = re.compile(rf"^{cue('not_the')}\b|^(?:\w+ ){{2,3}}{cue('trailing_no')}$")
_JOINT = re.compile(rf"(?=\b(?:{cue('and')}|{cue('plus')}) )")


@dataclass
class _Group:
    """Products that are named together, with the clauses that follow."""

    keys: list[str]
    words: list[str]
    clauses: list[str]
    role: str = "add"


@dataclass
class MentionReader:
    models: Models
    # Pairs of a key and a name.
    products: Products
    language: Language
    # Keeping a product is what the customer asks for, as when they withdraw its return.
    keeping_is_wanted: bool = False
    reads_facts: bool = True
    _awaiting: Slot | None = field(default=None, init=False)

    def read(self, statement: Statement) -> list[Mention]:
        self._awaiting = statement.awaiting
        if statement.mentions is not None:
            return [one for mention in statement.mentions for one in self._resolved(mention, statement)]
        buttons = {f"{n}. {name}": key for n, (key, name) in enumerate(self.products, 1)}
        if self._is_asked_which and (key := buttons.get(statement.text)):
            return [Mention(key=key, role="only")]
        groups, awaiting = self._groups(statement.text), statement.awaiting
        if not any(group.keys for group in groups):
            keys = self._unnamed(statement)
            if not keys and self._adds_an_unknown_product(statement):
                return [Mention(key=ANOTHER)]
            groups = [_Group(keys, [], groups[0].clauses, "only" if keys else "add")] if groups else []
        dropped = {key for group in groups if group.role == "drop" for key in group.keys}
        mentions = []
        if dropped and says("everything", statement.text) and not self.keeping_is_wanted:
            shared = [clause for group in groups if group.role != "drop" for clause in group.clauses]
            named = {key for group in groups for key in group.keys}
            groups += [_Group([key], [], shared) for key, _ in self.products if key not in named]
        for group in groups:
            facts = self._facts(group, statement) if self.reads_facts and group.role != "drop" else {}
            if (
                len(group.keys) > 1
                and facts.get("quantity") == ALL
                and not says("everything", statement.text)
            ):
                del facts["quantity"]  # "Both" was about the products.
            for key in group.keys or ([""] if facts else []):
                if group.role == "drop" or key not in dropped:
                    mentions.append(Mention.model_validate({"key": key, "role": group.role, **facts}))
        is_for_all = awaiting in ("condition", "seal", "confirm") and says("each", statement.text)
        return [m.model_copy(update={"key": EVERYTHING}) if is_for_all and not m.key else m for m in mentions]

    def _resolved(self, mention: Mention, statement: Statement) -> list[Mention]:
        if mention.key == EVERYTHING:
            is_choosing = statement.awaiting not in ("condition", "seal", "quantity")
            keys = [key for key, _ in self.products] if is_choosing else [EVERYTHING]
        elif mention.key:
            keys = list(self.named_in(f"the {mention.key.lower()}")) or self._unnamed(statement)
            keys = keys or [key for key, _ in self.products if len(self.products) == 1]
            if not keys and mention.role != "drop":
                return [Mention(key=ANOTHER)]
        else:
            keys = self._unnamed(statement) or [""]
        return [mention.model_copy(update={"key": key}) for key in keys]

    def _adds_an_unknown_product(self, statement: Statement) -> bool:
        """What is said of it must not be taken for the product that was named before."""
        first = next(iter(parsing.clauses_of(statement.text)), "")
        is_open = statement.awaiting == "confirm" and len(self.products) > 1
        return is_open and parsing.adds(first) and bool(self._nouns(_AFTER_A_DETERMINER.findall(first)))

    def _nouns(self, words: Sequence[str]) -> list[str]:
        telling = telling_stems(" ".join(words), self.language)
        return [w for w in words if w[:_STEM].rstrip("s") in telling and not _NOT_A_PRODUCT.fullmatch(w)]

    def _unnamed(self, statement: Statement) -> list[str]:
        """Those chosen by their place in the list, or all together."""
        keys, is_asked = [key for key, _ in self.products], statement.awaiting in ("item", "order")
        if is_asked and (position := parsing.position_in(statement.text, keys)) is not None:
            return [keys[position]]
        is_open = statement.awaiting not in ("condition", "quantity", "seal")
        wants_all = says("everything", statement.text) or (is_asked and says("each", statement.text))
        return keys if is_open and wants_all and not says("does_not_want", statement.text) else []

    def _groups(self, text: str) -> list[_Group]:
        pieces = (piece.strip() for clause in parsing.clauses_of(text) for piece in _JOINT.split(clause))
        groups, is_correcting, stays = [_Group([], [], [])], False, False
        clauses = [(clause, self.named_in(clause)) for clause in [*filter(None, pieces)][:_CLAUSES]]
        names_several = len({key for _, named in clauses for key in named}) > 1
        for clause, named in clauses:
            is_correcting |= says("corrects", clause)
            # In "I'm keeping the fan and the iron", the verb is for both.
            stays = self._stays(clause) or (stays and bool(named and _ONLY_A_NAME.fullmatch(clause)))
            if stays and self._count(clause, named, False) not in (None, ALL):
                continue  # Some of them stay, and another clause says how many do not.
            if named:
                if is_correcting and not stays and not parsing.adds(text):
                    for earlier in (one for one in groups if not set(one.keys) & set(named)):
                        earlier.role = "drop" if earlier.keys else earlier.role
                is_only = is_correcting or (says("only", clause) and not self._count(clause, named, False))
                role = "drop" if stays else "only" if is_only and not parsing.adds(text) else "add"
                groups.append(_Group([*named], [*named.values()], [clause], role))
                is_correcting = False
            elif not stays:
                groups[-1].clauses.append(clause)
            elif (
                len(groups[-1].clauses) == 1
                and groups[-1].keys
                and names_several
                and says("singular", clause)
            ):
                groups[-1].role = "drop"
        return self._joined(groups)

    def _joined(self, groups: list[_Group]) -> list[_Group]:
        """In "the iron and the fan, both unused", the last clause is about both."""
        opening, *named = groups
        for earlier, later in reversed([*pairwise(named)]):
            is_listed = len(earlier.clauses) == 1 and earlier.role == later.role != "drop"
            shared = [clause for clause in later.clauses[1:] if not says("singular", clause)]
            if (
                is_listed
                and self.reads_facts
                and not condition_in(earlier.clauses, self.models.conditions, False)
            ):
                is_own = condition_in(later.clauses[:1], self.models.conditions, False)
                earlier.clauses += later.clauses[:1] if says("each", later.clauses[0]) else []
                earlier.clauses += (
                    [] if is_own else [c for c in shared if self._count(c, {}, False) in (None, ALL)]
                )
        wanted = [group for group in named if group.role != "drop"]
        if len({key for group in wanted for key in group.keys}) == 1:
            wanted[0].clauses = [*opening.clauses, *(clause for group in wanted for clause in group.clauses)]
            return [group for group in named if group is wanted[0] or group.role == "drop"]
        return named or [opening]

    def _stays(self, clause: str) -> bool:
        if self._is_about_its_state and _RULED_OUT.search(clause) and not self._by_spelling(clause):
            return False  # "No la he usado" opens as "no la lámpara" does.
        if _RULED_OUT.search(clause) or says("leaves_alone", clause):
            return not says("corrects", clause) or bool(self._by_spelling(clause))
        if re.fullmatch(rf"{cue('trailing_no')} \w+", clause) and self._by_spelling(clause):
            return True
        is_denied = re.search(rf"\b{cue('does_not_want')} (?:\w+ ){{0,2}}?{cue('stays')}\b", clause)
        if self.keeping_is_wanted:
            return bool(parsing.DOES_NOT_UNDO.search(clause)) or says("goes_ahead", clause)
        return (says("stays", clause) and not is_denied) or bool(parsing.DOES_NOT_ACT.search(clause))

    def _facts(self, group: _Group, statement: Statement) -> dict[str, object]:
        awaiting, clauses, named = statement.awaiting, group.clauses, {word: word for word in group.words}
        counts = {clause: self._count(clause, named, awaiting == "quantity") for clause in clauses}
        quantity = next((count for count in reversed(counts.values()) if count not in (None, ALL)), None)
        # Elsewhere, "both" is about the products that were named.
        about_it = (
            c for c in clauses if awaiting == "quantity" or len(self.products) == 1 or self.named_in(c)
        )
        if not quantity and (says("everything", statement.text) or ALL in map(counts.get, about_it)):
            quantity = ALL
        if self._is_asked_which and not group.words and quantity != ALL:
            quantity = None  # It was a place in the list.
        if quantity and says("all_but", statement.text):
            quantity = -quantity if awaiting == "quantity" and quantity != ALL else None
        condition = (
            None
            if awaiting == "seal"
            else condition_in(clauses, self.models.conditions, awaiting == "condition")
        )
        facts = {
            "quantity": quantity,
            "condition": condition,
            "is_opened": is_opened_in(clauses, awaiting == "seal"),
        }
        return {name: value for name, value in facts.items() if value is not None}

    def _count(self, clause: str, named: dict[str, str], was_asked: bool) -> int | None:
        return count_in(clause, self.language, [*named.values()], was_asked)

    def named_in(self, clause: str) -> dict[str, str]:
        """The key of each product that it names, with the word that does."""
        return self._by_spelling(clause) or self._by_meaning(clause)

    @property
    def _is_asked_which(self) -> bool:
        return self._awaiting in ("item", "order")

    @property
    def _is_about_its_state(self) -> bool:
        return self._awaiting in ("condition", "seal", "quantity")

    def _by_spelling(self, clause: str) -> dict[str, str]:
        said = _stems(clause)
        matches = {
            key: {
                word
                for stem, word in said.items()
                if any(_is_alike(stem, word, *own) for own in _stems(name).items())
            }
            for key, name in self.products
        }
        # "Red mug" names the red one, and "mug" alone neither.
        return {
            key: min(words)
            for key, words in matches.items()
            if words and not any(words <= others for other, others in matches.items() if other != key)
        }

    def _by_meaning(self, clause: str) -> dict[str, str]:
        """For a name in another language, or another word for the thing."""
        nouns = clause.split() if self._is_asked_which else _AFTER_A_DETERMINER.findall(clause)
        words = self._nouns(nouns)[:_WORDS_COMPARED]
        if self._is_about_its_state or not words or not 0 < len(self.products) <= _PRODUCTS_COMPARED:
            return {}
        embed = self.models.embedder.embed_message
        likeness = np.array(
            [[embed(word) @ embed(name.lower()) for _, name in self.products] for word in words]
        )
        word, product = divmod(int(likeness.argmax()), len(self.products))
        runner_up, best = np.sort(np.append(likeness[word], 0))[-2:]
        needed = thresholds.PRODUCT_ALIKE if self._is_asked_which else thresholds.PRODUCT_ALIKE_UNASKED
        is_clear = best >= needed and best - runner_up >= thresholds.PRODUCT_CLEARLY_AHEAD
        return {self.products[product][0]: words[word]} if is_clear else {}


def applied(
    lines: Sequence[Line], mentions: Sequence[Mention], asked_about: str | None, adds: bool
) -> list[Line]:
    """A product that is named alone takes the place of the others, unless the message `adds` it."""
    by_key = {line.key: line for line in lines}
    wanted = [m.key for m in mentions if m.role != "drop" and m.key not in ("", EVERYTHING)]
    # They have been asked which product they meant to add.
    completes = bool(wanted) and by_key.pop(ANOTHER, Line()).key == ANOTHER
    is_instead = any(m.role == "only" for m in mentions) or not (adds or by_key.keys() & set(wanted))
    if wanted and is_instead and not completes:
        by_key = {key: line for key, line in by_key.items() if key in ("", *wanted)}
    for mention in mentions:
        if mention.role == "drop":
            by_key.pop(mention.key, None)
            continue
        facts = mention.model_dump(exclude={"key", "role"}, exclude_none=True)
        keys = [mention.key]
        if mention.key in ("", EVERYTHING):
            keys = (
                [asked_about]
                if asked_about and asked_about in by_key and not mention.key
                else [*by_key] or [""]
            )
        for key in keys:
            by_key[key] = by_key.get(key, by_key.get("", Line())).model_copy(update={"key": key, **facts})
    return [line for key, line in by_key.items() if key or len(by_key) == 1]


def _stems(text: str) -> dict[str, str]:
    words = re.findall(r"[^\W\d]{3,}|[a-z]+\d+", re.sub(r"(?<=[a-z])-(?=\d)", "", text.lower()))
    kept = (word for word in words if word not in cue_words("in_any_product_name"))
    return {without_accents(word).removesuffix("s")[:_STEM]: word for word in kept}


def _is_alike(stem: str, word: str, own_stem: str, own_word: str) -> bool:
    return stem == own_stem or (
        min(len(word), len(own_word)) > _STEM and fuzz.ratio(word, own_word) >= _MISSPELT
    )

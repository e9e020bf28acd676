"""An invented catalogue of any size, with questions whose answers are known."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wordfreq import top_n_list

# A heading, what is said under it, and the question that it answers.
_TABLE = """\
Warranty|The {name} has a warranty of {n} months from delivery.|How long is the warranty on the {name}?
Weight|The {name} weighs {n} kg with its packaging.|How heavy is the {name}?
Delivery|We deliver the {name} within {n} working days.|When would the {name} arrive?
Assembly|Assembling the {name} takes about {n} minutes.|How long does it take to put the {name} together?
Spare parts|A spare parts kit for the {name} costs €{n}.|What do spare parts for the {name} cost?
Size|The {name} is {n} cm wide.|How wide is the {name}?
Cleaning|Clean the {name} with a damp cloth every {n} days.|How often should I clean the {name}?
Returns|You can return the {name} within {n} days.|How long do I have to return the {name}?
Recycling|The {name} is made of {n}% recycled material.|How much of the {name} is recycled?
Collection|We collect your old {name} for a fee of €{n}.|What do you charge to take away my old {name}?"""
_TOPICS = [row.split("|") for row in _TABLE.splitlines()]
_KINDS = ("desk", "lamp", "sofa", "heater", "bicycle", "tent", "shelf", "grill", "mirror", "stroller", "fan")
PASSAGES_PER_PRODUCT = len(_TOPICS)


@dataclass(frozen=True)
class Product:
    name: str
    figures: Sequence[int]

    @property
    def page(self) -> str:
        sections = zip(_TOPICS, self.figures, strict=True)
        return f"# {self.name}\n\n" + "".join(
            f"## {heading}\n\n{text.format(name=self.name, n=n)}\n\n" for (heading, text, _), n in sections
        )


def generate_products(count: int, rng: random.Random) -> list[Product]:
    words = [word for word in top_n_list("en", 30_000 + 2 * count)[8000:] if word.isalpha() and len(word) > 4]
    return [
        Product(f"{word.title()} {rng.choice(_KINDS)}", [rng.randrange(11, 99) for _ in _TOPICS])
        for word in rng.sample(words, count)
    ]


def write_shop(folder: Path, products: Sequence[Product]) -> Path:
    folder.mkdir()
    for number, product in enumerate(products):
        (folder / f"{number}.md").write_text(product.page, "utf-8")
    return folder


def questions_about(products: Sequence[Product], rng: random.Random) -> list[tuple[str, str]]:
    """Each with the figure that answers it, shuffled."""
    every = [
        (question.format(name=product.name), str(n))
        for product in products
        for (_, _, question), n in zip(_TOPICS, product.figures, strict=True)
    ]
    return rng.sample(every, len(every))

import random

from training.corpus import read_businesses
from training.long_passages import with_long_passages


def quoted(message):
    return [message.answers[0].sentences[number].text for number in sorted(message.quoted)]


def test_joining_paragraphs_keeps_each_label_on_its_sentences():
    rng, joined = random.Random(0), 0
    for business in read_businesses():
        longer = with_long_passages(business, rng)
        joined += len(business.passages) - len(longer.passages)
        assert [*map(quoted, longer.messages)] == [*map(quoted, business.messages)]
        assert {passage for one in longer.messages for passage in one.answers} <= {*longer.passages}
    assert joined > 100

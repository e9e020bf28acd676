from app.knowledge.document import Document, Passage
from app.retrieval.hit import Hit, by_topic, varied


def hit(page, score, confidence=None, topic_score=0):
    passage = Passage(Document(page, page, ""), "", "paragraph", (), "")
    return Hit(passage, score, 0, 0, topic_score, None if confidence is None else 0.0, confidence or 0)


def pages(hits):
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    return "".join(hit.passage.document.name for hit in hits)


def test_the_topic_orders_only_what_does_not_answer():
    hits = [hit("a", 9, 0.4, topic_score=1), hit("b", 8, topic_score=2), hit("c", 7, topic_score=30)]
    assert [pages(by_topic(hits, min_confidence)) for min_confidence in (0.3, 0.5)] == ["acb", "cba"]


def test_one_page_crowds_out_the_rest_only_with_answers():
    hits = [hit("a", 9, 0.6), hit("a", 8, 0.6), hit("a", 7, 0.6), hit("b", 6)]
    assert [pages(varied(hits, min_confidence)) for min_confidence in (0.5, 0.7)] == ["aaab", "aaba"]

import pytest
import sentencex
from hypothesis import given
from hypothesis import strategies as st

from app.language import sentences
from app.language.sentences import split_sentences


@pytest.mark.parametrize("mark", ["`", "'", '"', "' a"])
def test_the_splitter_is_never_given_a_long_line_whole(monkeypatch, mark):
    lengths, segment = [], sentencex.segment
    monkeypatch.setattr(
        sentencex, "segment", lambda code, text: lengths.append(len(text)) or segment(code, text)
    )
    line = mark * 50_000
    assert split_sentences(line) == [line]
    assert (max(lengths), sum(lengths) <= 3 * len(line)) == (sentences._STRETCH, True)


@given(st.lists(st.integers(1, 700), min_size=1, max_size=12))
def test_a_long_paragraph_is_split_only_between_sentences(lengths):
    written = [f"We {'ship ' * length}today." for length in lengths]
    assert split_sentences(" ".join(written)) == written


@given(st.text("aB .?'\"`(¿é", min_size=1, max_size=40), st.integers(1, 300))
def test_no_character_is_lost(text, repeats):
    assert "".join(split_sentences(text * repeats)).replace(" ", "") == (text * repeats).replace(" ", "")

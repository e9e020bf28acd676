import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.evaluation.variations import NAMES
from app.language.courtesies import without_courtesies
from app.language.detection import detect_language
from app.language.parts import shorten, split_parts, windows
from app.language.spelling import Vocabulary
from app.language.words import for_model
from app.locales import LANGUAGES


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("u take cheques??", "en"),
        ("po box ok?", "en"),
        ("Do you deliver to Las Palmas de Gran Canaria?", "en"),
        ("and Las Palmas?", "en"),
        ("Ceuta?", "en"),
        ("hola", "es"),
        ("cuanto tarda el envio", "es"),
        ("gracias", "es"),
        ("Quanto custa o envio para Lisboa?", "pt"),
        ("Puis-je retourner un article ?", "fr"),
        ("wie lange dauert der versand", "de"),
        ("quanto costa la spedizione", "it"),
        ("Hoeveel kost de verzending naar huis?", None),
        ("Kiek kainuoja pristatymas?", None),
        ("送料はいくらですか", None),
    ],
)
def test_language(text, language):
    assert detect_language(text, "en") == language


def test_a_message_with_no_telling_word_keeps_the_usual_language():
    assert [detect_language("TK-100?", usual) for usual in ("en", "es")] == ["en", "es"]


def test_typos_are_mended_and_other_words_left_alone():
    vocabulary = Vocabulary(["We deliver oolong to Australia in a hall."], "en")
    assert vocabulary.correct("retrun my ooolong, new adress", "en") == "return my oolong, new address"
    assert Vocabulary(["Melatonin and ginger"], "en").correct("gengir", "en") == "ginger"
    assert Vocabulary(["An e-bike is a bike."], "en").correct("my ebike", "en") == "my e-bike"
    for text in ("Austria", "halal", "binned", "ann.smiht@mail.example", "TK-100"):
        assert vocabulary.correct(text, "en") == text


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "frame",
    [
        "Hi, my name is {}. {q}",
        "Hello, I'm {}. {q}",
        "{} here. {q}",
        "{q} Kind regards, {}",
        "{q} - {}",
        "Hola, soy {}, {q}",
    ],
)
def test_a_name_around_a_question_is_removed(name, frame):
    assert without_courtesies(frame.format(name, q="Can I pay later?")) == "Can I pay later?"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("frame", "read"),
    [
        ("can i pay later Thanks, {}", "can i pay later"),
        ("Can my sister {} collect it?", "Can my sister collect it?"),
        ("It is in the name of {}. Can I change it?", "It is in the name of someone. Can I change it?"),
        ("Escribo de parte de {}", "Escribo de parte de alguien"),
    ],
)
def test_a_name_inside_a_message_is_removed(name, frame, read):
    assert without_courtesies(frame.format(name)) == read


@pytest.mark.parametrize(
    "text",
    [
        "Hello!",
        "I'm in Malta. Do you deliver?",
        "Do you deliver? To Malta",
        "I'm Irish, do I pay duty?",
        "Can I pay by phone? Apple Pay",
        "History books on sale?",
        "My name is wrong on the invoice. Help?",
        "Fire here! help",
        "Canary Islands here. Price?",
        "Price? - Canary Islands",
    ],
)
def test_words_that_matter_are_kept(text):
    assert without_courtesies(text, {"canary", "islands"}) == text


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("How much is it, and can I pause it?", ["How much is it", "can I pause it?"]),
        ("Do you wrap gifts? Also how long is delivery?", ["Do you wrap gifts?", "how long is delivery?"]),
        (
            "¿Cuánto cuesta el envío y cuándo llega el pedido?",
            ["¿Cuánto cuesta el envío", "cuándo llega el pedido?"],
        ),
        ("How much is delivery? I mean, to Malta?", ["How much is delivery? I mean, to Malta?"]),
        (
            "I live in Malta. Do you deliver? What is the price?",
            ["I live in Malta. Do you deliver?", "I live in Malta. What is the price?"],
        ),
        ("Do you sell cups and saucers?", ["Do you sell cups and saucers?"]),
        ("It arrived broken and is leaking badly", ["It arrived broken and is leaking badly"]),
    ],
)
def test_parts(message, parts):
    assert split_parts(message) == parts


def test_a_long_message_keeps_its_question():
    story = "We had a lovely week by the sea with the family. " * 30
    short = shorten(f"{story}Do you wrap gifts? {story}")
    assert "Do you wrap gifts?" in short
    assert len(short.split()) <= 70


@given(st.integers(46, 2000))
def test_windows_cover_every_word(length):
    words = [str(n) for n in range(length)]
    assert {word for window in windows(" ".join(words)) for word in window.split()} == set(words)


def test_case_and_sentence_punctuation_do_not_reach_the_models():
    assert for_model("¿It's €3.50, RIGHT?!") == for_model("its €3.50 right") == "its €3.50 right"
    assert for_model("the TK-100's lid") == "the tk-100 lid"


@given(st.text(min_size=1))
def test_any_text_can_be_read(text):
    assert without_courtesies(text)
    assert len(split_parts(text)) >= 1
    assert detect_language(text, "en") in (*LANGUAGES, None)


@pytest.mark.parametrize(
    "message",
    [
        "¿Cuánto tarda el reembolso si además hay gastos de envío?",
        "¿Puedo pagar con PayPal o también hay que tener tarjeta?",
    ],
)
def test_an_also_inside_a_question_does_not_split_it(message):
    assert split_parts(message) == [message]

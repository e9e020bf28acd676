import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn

from app.guards.payment import CARD_REMOVED, IBAN_REMOVED, without_payment_details

GAPS = st.sampled_from(["", " ", "-", ".", "\u00a0", "  ", " - ", "\n"])
OPENINGS = st.sampled_from(["", "pay with ", "My card is ", "order 10234, ", "card:", "tarjeta nº "])
ENDINGS = st.sampled_from(["", ".", " thanks", ", exp 12/28"])


def grouped(text, gap):
    return gap.join(text[at : at + 4] for at in range(0, len(text), 4))


@given(
    st.from_regex(r"[3-6][0-9]{10,17}|1800[0-9]{10}|2[2-7][0-9]{13}", fullmatch=True), GAPS, OPENINGS, ENDINGS
)
def test_every_valid_card_goes(digits, gap, opening, ending):
    card = grouped(digits + luhn.calc_check_digit(digits), gap)
    assert without_payment_details(opening + card + ending) == opening + CARD_REMOVED + ending


@given(st.text("0123456789", min_size=20, max_size=20), GAPS, st.booleans(), OPENINGS, ENDINGS)
def test_every_valid_iban_goes(digits, gap, is_lower, opening, ending):
    number = grouped(f"ES{iban.calc_check_digits('ES00' + digits)}{digits}", gap)
    text = opening + (number.lower() if is_lower else number) + ending
    assert without_payment_details(text) == opening + IBAN_REMOVED + ending


@given(st.text("0123456789 -/ESGBcardtracking[]."))
def test_removing_twice_changes_nothing_more(text):
    assert without_payment_details(once := without_payment_details(text)) == once


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4111 1111 1111 1111 12/28 cvv 123", f"{CARD_REMOVED} 12/28 cvv [removed]"),
        ("4242424242424242 12/28 123", f"{CARD_REMOVED} 12/28 [removed]"),
        ("amex 3782 822463 10005 code 1234", f"amex {CARD_REMOVED} code [removed]"),
        (
            "4242424242424242, the digits on the back are 456",
            f"{CARD_REMOVED}, the digits on the back are [removed]",
        ),
        ("4242424242424242, 150.00 was charged", f"{CARD_REMOVED}, 150.00 was charged"),
        ("tracking 6011111111111117", f"tracking {CARD_REMOVED}"),
        ("mistyped 4111 1111 1111 1112", f"mistyped {CARD_REMOVED}"),
        ("the code failed so I used 4111111111111111", f"the code failed so I used {CARD_REMOVED}"),
        ("where is my tracking? 4111 1111 1111 1111", f"where is my tracking? {CARD_REMOVED}"),
        ("4111, 1111, 1111, 1111", CARD_REMOVED),
        ("ES-91 2100 0418 4502 0005 1332", IBAN_REMOVED),
        ("mi cuenta es 2100 0418 45 0200051332", f"mi cuenta es {IBAN_REMOVED}"),
        ("VISA4111111111111111", f"VISA{CARD_REMOVED}"),
        ("４１１１１１１１１１１１１１１１", CARD_REMOVED),
        ("IBAN GB82 WEST 1234 5698 7654 33", f"IBAN {IBAN_REMOVED}"),
    ],
)
def test_as_people_type_them(text, expected):
    assert without_payment_details(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "tracking number 123456789012347",
        "parcel JD014600006281230707 and 1Z999AA10123456784",
        "I paid by card on 12/03/2026 14.30 49.99",
        "SD card 8806090123456 in stock?",
        "Where is 123456789015?",
        "IMEI 490154203237518",
        "between 01/02/2026 - 03/04/2026",
        "call +34 600 123 456",
        "it was €1,299.00, then 19.99 29.99 39.99",
    ],
)
def test_other_numbers_stay(text):
    assert without_payment_details(text) == text


@given(
    st.from_regex(r"[1-9][0-9]{11,14}", fullmatch=True),
    st.sampled_from(["my order ", "Pedido nº ", "order #"]),
)
def test_an_order_number_that_no_card_could_have_stays(digits, opening):
    wrong = digits + str((int(luhn.calc_check_digit(digits)) + 1) % 10)
    assert without_payment_details(opening + wrong) == opening + wrong
    assert without_payment_details(wrong, asked_for_order=True) == wrong


@pytest.mark.parametrize("number", ["1234-5678-9012-3456", "7001 2345 6789 0123"])
def test_an_order_number_laid_out_as_a_card_stays_only_as_an_order_number(number):
    assert without_payment_details(f"where is my order {number}?") == f"where is my order {number}?"
    assert without_payment_details(number, asked_for_order=True) == number
    assert without_payment_details(number) == CARD_REMOVED


@given(
    st.from_regex(
        r"4[0-9]{11}([0-9]{3}){0,2}|(5[1-5]|2[2-7]|35|6[0-9])[0-9]{13}|3[47][0-9]{12}|3[068][0-9]{11}",
        fullmatch=True,
    ),
    GAPS,
)
def test_a_real_card_goes_even_where_an_order_number_is_expected(digits, gap):
    card = grouped(digits + luhn.calc_check_digit(digits), gap)
    assert without_payment_details(f"my order {card}") == f"my order {CARD_REMOVED}"
    assert without_payment_details(card, asked_for_order=True) == CARD_REMOVED


def test_a_mistyped_card_with_its_expiry_is_no_order_number():
    assert (
        without_payment_details("4111 1111 1111 1112 12/28", asked_for_order=True) == f"{CARD_REMOVED} 12/28"
    )


@pytest.mark.parametrize("opening", ["The card I used for the order is ", "I paid with "])
def test_a_mistyped_card_that_is_called_one_is_no_order_number(opening):
    assert (
        without_payment_details(f"{opening}4111 1111 1111 1112", asked_for_order=True)
        == opening + CARD_REMOVED
    )

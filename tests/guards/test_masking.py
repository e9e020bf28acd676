import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.guards.masking import Masker, Placeholders

PUBLISHED = [
    "Call 900 111 222 or write to help@tea.example. The shop is at 4 Mill Lane.",
    "We stock Earl Grey, and the filter TF-20450.",
    "Your order number looks like TS-10001.",
]


@pytest.fixture(scope="module")
def mask(models):
    masker = Masker(models.names, PUBLISHED)
    return lambda *texts, placeholders=None: (placeholders or Placeholders()).mask(texts, masker)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm Ngozi Okafor, is it late?", "I'm [NAME_1], is it late?"),
        ("my name is priya sharma and it broke", "my name is [NAME_1] and it broke"),
        ("THIS IS JAMES MILLER", "THIS IS [NAME_1]"),
        ("Soy María García López y quiero devolverlo", "Soy [NAME_1] y quiero devolverlo"),
        ("It is for Ahmed, in Portugal", "It is for [NAME_1], in Portugal"),
        ("mail ana.ruiz+shop@mail.example.", "mail [EMAIL_1]."),
        ("ring +34 612 34 56 78 or (020) 7946 0958", "ring [PHONE_1] or [PHONE_2]"),
        ("612345678 is best", "[PHONE_1] is best"),
        ("DNI 12345678Z, NIE X-1234567-L", "DNI [ID_1], NIE [ID_2]"),
        ("order nm 10234, or #NM-10234, or TS-10001", "order [ORDER_1], or [ORDER_1], or [ORDER_2]"),
        ("mi pedido número 778812 no llega", "mi pedido número [ORDER_1] no llega"),
        ("to Calle de la Paz 12, 3º B, 07001 Palma", "to [ADDRESS_1] Palma"),
        ("Can you track NM-100234? Or order code 100235", "Can you track [ORDER_1]? Or order code [ORDER_2]"),
        ("Tel-612345678/699123456, ana @mail.example", "Tel-[PHONE_1]/[PHONE_2], [EMAIL_1]"),
        ("paseo de la castellana 200 o Calle 2 de Mayo 14", "[ADDRESS_1] o [ADDRESS_2]"),
        ("Gran Capitán 28, 18002 Granada", "[ADDRESS_1] Granada"),
        ("send it to 12 high street, Leeds", "send it to [ADDRESS_1], Leeds"),
        ("Lindenallee 7, 10115 Berlin", "[ADDRESS_1] Berlin"),
        (
            "post it to 10 Acre Lane, London SW2 5SG please",
            "post it to [ADDRESS_1], London [ADDRESS_2] please",
        ),
        (
            "my address is Havnebakken 12\nApt. 4\nBergen\nNorway 50040",
            "my address is [ADDRESS_1] Bergen Norway [ADDRESS_2]",
        ),
        ("i live at 742 evergreen terrace", "i live at [ADDRESS_1]"),
        ("ship it to Kossuth utca 3, in Pécs", "ship it to [ADDRESS_1], in Pécs"),
        ("order 48213 Airfryer 2 Pro is broken", "order [ORDER_1] Airfryer 2 Pro is broken"),
        ("Apt 4B, The Maltings, Bonham Street, Galway H91 X2Y3", "[ADDRESS_1], Galway [ADDRESS_2]"),
        ("PSC 802, Box 74, APO AE 09499", "[ADDRESS_1]"),
        ("Flat 2, 221B Baker Street, London", "[ADDRESS_1], London"),
    ],
)
def test_personal_details_become_placeholders(mask, text, expected):
    assert mask(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "How much is delivery to Portugal, or to the Canary Islands?",
        "My TK-250 shows E07. Is TF-20450 the filter, or model AB12345?",
        "tracking number 612345678, PQ123456789ES, 1Z999AA10123456784 and 00340434161094042557",
        "an order of €1,250.00, an order of 1500 euros, bought on 2026-03-01 or 01.03.2026",
        "Is 900 111 222 your phone, help@tea.example your email, and 4 Mill Lane your shop?",
        "Can I order 1000 cups, a 500 GB Hard Drive and the XP-13900, or track DHL 1234567890?",
        f"order {'1' * 3000}€",
        "Do you have Earl Grey?",
        "I live in Switzerland, 8001 Zurich. Do you deliver to Formentera 24/7? I moved to Windows 11.",
        "Can you deliver to Tenerife 2 days before the sale, or ship 2 to Formentera, 3 to Ibiza?",
        "I live in Portugal 3 months a year, and want a 3 piece suite 2 seater",
        "is the 2024 model 960 in stock, and is the logo tee 2 for 1?",
        "Pásame con una persona, que el paquete está en camino desde hace 3 días",
    ],
)
def test_what_an_answer_depends_on_survives(mask, text):
    assert mask(text) == [text]


def test_a_name_is_hidden_in_every_message_once_known(mask):
    assert mask("Hope is what it says on the box", "My name is Hope Adeyemi")[0].startswith("[NAME_1] is")


@given(st.emails(), st.from_regex(r"[67][0-9]{2} [0-9]{3} [0-9]{3}", fullmatch=True))
def test_details_go_and_come_back(mask, email, phone):
    text, placeholders = f"write to {email} or phone {phone} please", Placeholders()
    (masked,) = mask(text, placeholders=placeholders)
    assert ("@" in masked, phone in masked) == (False, False)
    assert placeholders.restore(masked) == text


@given(st.text(max_size=60))
def test_any_text_is_survived(mask, text):
    assert len(mask(text)) == 1

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.knowledge.markdown import Page
from app.retrieval.zones import Zones

BRITAIN = ("UK mainland", "Scottish Highlands", "Northern Ireland", "European Union", "Rest of the world")


def table(names):
    page = "| Zone | Price |\n|-|-|\n" + "".join(f"| {name} | €{n} |\n" for n, name in enumerate(names))
    rows = [block.sentences[0] for block in Page(page).blocks()]
    return Zones([row.text for row in rows]), rows


@pytest.mark.parametrize(
    ("names", "message", "wanted"),
    [
        (BRITAIN, "post to leeds", ["UK mainland"]),
        (BRITAIN, "Inverness?", ["Scottish Highlands"]),
        (BRITAIN, "to belfast", ["Northern Ireland"]),
        (BRITAIN, "to dublin", ["European Union"]),
        (BRITAIN, "nach München", ["European Union"]),
        (BRITAIN, "to tokyo", ["Rest of the world"]),
        (BRITAIN, "leeds or belfast", ["UK mainland", "Northern Ireland"]),
        (BRITAIN, "within the uk", ["UK mainland", "Scottish Highlands", "Northern Ireland"]),
        (("Spain", "Balearic Islands"), "formentera", ["Balearic Islands"]),
        (("Spain", "Balearic Islands"), "el hierro", []),
        (("Mainland Portugal", "Portugal by air"), "funchal", []),
        (("Península", "Canarias"), "envío a la palma", ["Canarias"]),
        (("Península", "Canarias"), "envío a cordoba", ["Península"]),
        (("Scottish Lowlands", "Orkney and Shetland"), "to stornoway", []),
        (("Wales", "Isle of Wight"), "Newport, Isle of Wight", ["Isle of Wight"]),
        (("Small", "Large"), "to leeds", ["Small", "Large"]),
    ],
)
def test_a_place_gets_only_its_own_rows(names, message, wanted):
    zones, rows = table(names)
    places = [location.place for location in zones.locate(message)]
    assert [row.cells[0][1] for row in zones.rows_for(places, rows)] == wanted


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("i live in belfast.", "i live in Northern Ireland."),
        ("envío a Irlanda del Norte", "envío a Northern Ireland"),
        ("to tokyo", "to tokyo"),
        ("eu quero pagar", "eu quero pagar"),
    ],
)
def test_a_place_is_written_as_the_documents_do(message, read):
    assert table(BRITAIN)[0].respell(message) == read


@given(st.text(max_size=60), st.text(max_size=60))
def test_a_town_is_found_in_any_text(before, after):
    assert "Northern Ireland" in table(BRITAIN)[0].respell(f"{before} belfast {after}")


@pytest.mark.parametrize(
    ("heading", "is_elsewhere"),
    [
        ("Canary Islands, Ceuta and Melilla", True),
        ("Portugal & the Azores", True),
        ("Balearic Islands", False),
        ("Spain and Portugal", False),
        ("Outside mainland Spain", False),
        ("Madrid shop", False),
        ("Prices", False),
    ],
)
def test_a_section_about_other_regions_alone_does_not_apply(heading, is_elsewhere):
    zones = Zones([heading])
    assert zones.is_about_elsewhere(heading, [one.place for one in zones.locate("ibiza")]) is is_elsewhere


@pytest.mark.parametrize(
    ("question", "follow_up", "read"),
    [
        ("post to france", "and malta", "post to malta"),
        ("call france from the uk", "and india", "call india from the uk"),
        ("call france from the uk", "and from spain", "call france from the spain"),
        ("returns from france", "and malta", "returns from malta"),
    ],
)
def test_a_follow_up_changes_the_place_that_it_stands_for(question, follow_up, read):
    assert Zones([]).with_place_of(follow_up, question) == read

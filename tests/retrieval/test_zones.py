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

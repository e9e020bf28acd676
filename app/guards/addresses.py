"""The shapes of a street address. The town is left out, because delivery terms depend on it."""

import re
from collections.abc import Iterator

from app.language.detection import detect_language
from app.language.words import word_use
from app.locales import ENGLISH, cue

_CAPITALISED = r"(?![A-Z]{2,4}\b)[^\W\d_a-zß-ÿ][\w'.-]{0,30}"
_JOINING = r"(?:de|del|dels|la|las|los|el|da|do|dos|du|des|di|della|d')"
_SMALL_WORD = cue("small_word")
_ANY_WORD = rf"(?!(?i:{_SMALL_WORD}|at)\b)[^\W\d_][\w'.-]{{0,30}}"
_PROPER_NAME = rf"(?:{_JOINING} ){{0,2}}{_CAPITALISED}(?: (?:{_JOINING} ){{0,2}}{_CAPITALISED}){{0,3}}"
_HOUSE = r"\d{1,5}(?:-\d{1,3})?[A-Za-z]?\b"
_NUMBERED = rf",? (?:(?i:n[.º°o]{{0,2}}|n[uú]mero) ?)?(?:{_HOUSE}|s/n)"
_UNIT = r"(?i:(?:flat|apt|apartment|suite)\.? ?#?\d+\w?\b)"
_FLAT = (
    rf"(?:{_UNIT}|(?i:(?:unit|floor|piso|puerta|portal|esc|escalera|planta)\.? ?#?\d+\w?\b"
    r"|bajo\b|\d{1,2} ?(?:\.?[ºª°]|o\b)(?: ?(?:izq\w*|dcha|derecha|[a-h]|\d[ªa]?)\b)?|\d{1,2}[a-h]\b))"
)
POSTCODE = (
    r"(?:\d{4,5}-\d{3,4}|\d{2}-\d{3}|\d{5}|\d{4} ?[A-Z]{2}|\d{4}(?= [A-Z][a-z])"
    r"|[A-Z]\d[\dW] ?[A-Z][A-Z\d]{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})\b"
)
# A comma, or the mark that opens a quoted or listed line.
_GAP = r"(?:\.?,? [>?*-]{0,3} ?)"

# The plain words for a street mark an address in any letter case. The others also mean something else.
_PLAIN_AFTER = r"(?i:street|st|str|road|rd|avenue|ave|lane)\b"
_OTHER_AFTER = (
    r"(?i:ln|drive|dr|boulevard|blvd|close|way|place|square|court|crescent|terrace|gardens|grove|row|hill"
    r"|walk|parkway|highway|mews|circle|trail|loop|parade|quay|green)\b"
)
_PLAIN_BEFORE = (
    r"(?i:(?:calle|avenida|avda?\.?|av\.?|carrer|rua|carretera|plaza|pza\.?|paseo|passeig|rue|ul\.|ulica"
    r"|piazza|piazzale|viale|vicolo|travessa|estrada|strada|avenue|chemin|impasse) |c/ ?)"
)
_OTHER_BEFORE = (
    r"(?:(?i:camino|ronda|traves[ií]a|plaça|rambla|praça|alameda|quai|boulevard|bd|al\.|pl\.)"
    r"|V[ií]a|Corso|Largo|Place|Route|[CR]\.?) "
)
# Northern and central Europe put the word for street last, joined on or apart, and then the number.
_JOINED_ON = (
    r"(?i:stra(?:ß|ss)e|str\.|straat|laan|weg|gracht|plein|dreef|gatan?|vägen|gränd|vej|vei(?:en)?|vegen"
    r"|str(?:æ|ae)(?:de|ti)|vegur|braut|katu|kuja|gasse|platz|allee|brücke|damm|ufer)"
)
_SET_APART = r"(?i:utca|u\.|út|útja|tér|rkp\.|krt\.|põik|tänav|iela|cesta|ulice|väg|vei|allé)"
_LEADS_TO_ONE = r"(?i:(?<=at )|(?<=to )|(?<=is )|(?<=on )|(?<=[,:] )|(?<=address )|^)"

_STREETS = (
    rf"{_HOUSE},? (?:{_CAPITALISED} ){{1,4}}(?:{_PLAIN_AFTER}|{_OTHER_AFTER})",
    rf"{_LEADS_TO_ONE}(?:\d+ )?{_HOUSE} (?:{_ANY_WORD} ){{1,3}}{_PLAIN_AFTER}",
    rf"{_PLAIN_BEFORE}(?:\d\d? )?(?:{_ANY_WORD} ){{0,4}}{_ANY_WORD}{_NUMBERED}",
    rf"{_OTHER_BEFORE}{_PROPER_NAME}{_NUMBERED}",
    rf"{_HOUSE},? (?i:rue|avenue|boulevard|chemin|calle) (?:{_PROPER_NAME}|{_ANY_WORD})",
    rf"(?:{_CAPITALISED}[ -]){{0,2}}\w{{0,30}}{_JOINED_ON} {_HOUSE}",
    rf"(?:{_CAPITALISED} )?(?:{_ANY_WORD} {_SET_APART}|{_CAPITALISED} tee) {_HOUSE}",
    rf"(?i:(?<=live at )|(?<=address is )){_HOUSE} (?:{_ANY_WORD} ){{1,3}}{_OTHER_AFTER}",
    r"(?i:p\.? ?o\.? box|apartado(?: de correos)?|postfach|postbus) \d+",
    # A flat in a building that has a name and no number.
    rf"{_UNIT}(?:,? {_PROPER_NAME}){{1,2}} (?:{_PLAIN_AFTER}|{_OTHER_AFTER})",
    # The armed forces' post.
    r"(?i:(?:(?:psc|unit|cmr) \d+,? box \d+|us(?:s|ns|nv|cgc) \w+),? [adf]po,? a[aep] \d{5})",
    # With no word for street, a postcode shows what it is.
    rf"{_PROPER_NAME},? \d{{1,3}}\b(?=(?:,? {_FLAT})?,? {POSTCODE})",
)
_BEFORE = rf"(?<![\w€$£.,-])(?:{_FLAT},? )?(?:\d{{1,6}} )?"
_STREET = re.compile(rf"{_BEFORE}(?:{'|'.join(_STREETS)})")

# Any name with a number beside it may be a street, if what stands around it suggests so.
_NAME = rf"(?P<name>{_ANY_WORD}(?: {_ANY_WORD}){{0,3}}?)"
_NAME_FIRST = rf"{_NAME},? \d{{1,4}}[a-z]?\b(?![.,/]\d)"
_NAMED = rf"(?:\d{{1,6}} )?(?:{_NAME_FIRST}|{_HOUSE} (?P<after>{_PROPER_NAME}))"
_ANNOUNCED = re.compile(rf"(?i:\b{cue('announces_an_address')}) {_NAMED}")
_HINTED = re.compile(
    r"(?i:\b(?:(?:send|sent|ship|deliver|post|return)\w* (?:\w+ ){0,3}to|(?:me|is) at|enter on|side of)) "
    + _NAMED
)
_BETWEEN_NUMBERS = re.compile(
    rf"(?<![\w€$£.,-])(?i:(?<!\bthe )(?<!\ba )(?<!\bmy ))\d{{2,6}} {_NAME} \d{{1,4}}\b"
    rf"(?=,? (?:{_CAPITALISED}|[A-Z]{{2,}}\b))"
)
_BEFORE_A_FLAT = re.compile(
    rf"(?<![\w€$£])(?:\d{{1,6}} ){{0,2}}{_NAME} \d{{1,4}}(?: {_ANY_WORD}){{0,2}}(?={_GAP}{_UNIT})"
    rf"|(?<![\w€$£])(?:\d{{1,6}} ){{1,2}}(?P<after>{_ANY_WORD}(?: {_ANY_WORD}){{0,4}})(?={_GAP}{_UNIT})"
)
_CORNER = re.compile(
    rf"(?i:\b{cue('corner_of')}) ((?:(?:{_ANY_WORD}|\d+\.?) ){{1,6}}{cue('corner_and')} "
    rf"(?:\d+ )?{_ANY_WORD}(?: (?:{_CAPITALISED}|\d+|{_OTHER_AFTER}s?|{_PLAIN_AFTER})){{0,4}})"
)
_FLATS = re.compile(rf"(?:(?: {_ANY_WORD}){{0,2}}{_GAP}{_UNIT}|,? {_FLAT}){{0,3}}(?:,? {POSTCODE})?")
_TOWN_WORD = rf"\(?(?!(?:{_SMALL_WORD}|with)\b)[^\W\d_][\w'-]*\)?"
_LATER_POSTCODE = re.compile(rf"(?:[ ,>?*]+{_TOWN_WORD}){{1,7}}?[ ,]+({POSTCODE})")
_CARRIES_ON = re.compile(rf" (?!(?:{_SMALL_WORD}|please|st)\b)[a-z]")
# On the Zipf scale. Most streets' names are rarer than this, and most words before a number commoner.
_RARE = 3.3


def find_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The span of each street with its numbers, and of a postcode that follows the town."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(_streets(text)):
        end = flats.end() if (flats := _FLATS.match(text, end)) else end
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    yield from spans
    yield from (postcode.span(1) for _, end in spans if (postcode := _LATER_POSTCODE.match(text, end)))


def _streets(text: str) -> Iterator[tuple[int, int]]:
    yield from (match.span() for match in _STREET.finditer(text))
    yield from (match.span(1) for match in _CORNER.finditer(text) if _has_a_rare_word(match[1], text))
    for pattern in (_ANNOUNCED, _HINTED, _BETWEEN_NUMBERS, _BEFORE_A_FLAT):
        for match in pattern.finditer(text):
            if _is_a_street(match):
                yield _start_of_street(match), match.end()


def _is_a_street(match: re.Match[str]) -> bool:
    name, text = match["name"] or match["after"], match.string
    if re.search("[a-z][A-Z]", name):  # A brand.
        return False
    is_rare, is_capitalised = _has_a_rare_word(name, text), name[0].isupper() and len(name.split()[0]) > 1
    if match.re is _BEFORE_A_FLAT:
        return is_rare or is_capitalised
    # "Lyon 2 weeks ago" and "Ibiza, 3 to Palma" count something.
    names_the_street = match.re is _ANNOUNCED and not re.match(r"(?i)\w+ in |moved", match[0])
    is_counting = _CARRIES_ON.match(text, match.end()) or ("," in match[0] and not names_the_street)
    if is_counting and not _LATER_POSTCODE.match(text, match.end()):
        return False
    return is_rare or (is_capitalised and names_the_street)


def _start_of_street(match: re.Match[str]) -> int:
    numbers = re.search(r"(?:\d+\w? )*$", match.string[match.start() : match.start(match.lastgroup or 0)])
    return match.start() + (numbers.start() if numbers else 0)


def _has_a_rare_word(name: str, text: str) -> bool:
    language = detect_language(text, ENGLISH) or ENGLISH
    words = re.findall(r"[^\W\d_]{4,}", name)
    return any(word_use(word, language) < _RARE for word in words)

"""The shapes of a street address. The town is left out, because delivery terms depend on it."""

import re

_CAPITALISED = r"(?![A-Z]{2,4}\b)[^\W\d_a-zß-ÿ][\w'.-]{0,30}"
_JOINING = r"(?:de|del|dels|la|las|los|el|da|do|dos|du|des|di|della|d')"
_SMALL_WORD = r"the|a|an|on|off|in|of|to|for|per|by|and|or|my|is|y|en|por|que|con|sin|para|no|es|desde|hace"
_ANY_WORD = rf"(?!(?i:{_SMALL_WORD})\b)[^\W\d_][\w'.-]{{0,30}}"
_PROPER_NAME = rf"(?:{_JOINING} ){{0,2}}{_CAPITALISED}(?: (?:{_JOINING} ){{0,2}}{_CAPITALISED}){{0,3}}"
_HOUSE = r"\d{1,5}(?:-\d{1,3})?[A-Za-z]?\b"
_NUMBERED = rf",? (?:(?i:n[.º°o]{{0,2}}|n[uú]mero) ?)?(?:{_HOUSE}|s/n)"
_FLAT = (
    r"(?i:(?:flat|apt|apartment|suite|unit|floor|piso|puerta|portal|esc|escalera|planta)\.? ?#?\d+\w?\b"
    r"|bajo\b|\d{1,2} ?(?:\.?[ºª°]|o\b)(?: ?(?:izq\w*|dcha|derecha|[a-h]|\d[ªa]?)\b)?|\d{1,2}[a-h]\b)"
)
_POSTCODE = r",? (?:\d{5}|\d{4}-\d{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})\b"

# The plain words for a street mark an address in any letter case. The others also mean something else.
_PLAIN_AFTER = r"(?i:street|st|road|rd|avenue|ave|lane)\b"
_OTHER_AFTER = (
    r"(?i:ln|drive|dr|boulevard|blvd|close|way|place|square|court|crescent|terrace|gardens|grove|row|hill"
    r"|walk|parkway|highway|mews)\b"
)
_PLAIN_BEFORE = r"(?i:(?:calle|avenida|avda?\.?|av\.?|carrer|rua|carretera|plaza|pza\.?|paseo|passeig) |c/ ?)"
_OTHER_BEFORE = (
    r"(?:(?i:camino|ronda|traves[ií]a|plaça|rambla|praça|piazza|viale|rue|ul\.)|V[ií]a|Corso|C\.) "
)
_JOINED_ON = r"(?i:stra(?:ß|ss)e|str\.|straat|laan|weg|gatan?|vägen|vej|veien|katu|gasse|platz)"
_LEADS_TO_ONE = r"(?i:(?<=at )|(?<=to )|(?<=is )|(?<=[,:] )|(?<=address )|^)"
_ANNOUNCED = r"(?i:(?<=live at )|(?<=address is )|(?<=vivo en )|(?<=dirección es ))"

_STREETS = (
    rf"{_HOUSE},? (?:{_CAPITALISED} ){{1,4}}(?:{_PLAIN_AFTER}|{_OTHER_AFTER})",
    rf"{_LEADS_TO_ONE}{_HOUSE} (?:{_ANY_WORD} ){{1,3}}{_PLAIN_AFTER}",
    rf"{_PLAIN_BEFORE}(?:\d\d? )?(?:{_ANY_WORD} ){{0,4}}{_ANY_WORD}{_NUMBERED}",
    rf"{_OTHER_BEFORE}{_PROPER_NAME}{_NUMBERED}",
    rf"{_HOUSE},? (?i:rue|avenue|boulevard|chemin|calle) (?:{_PROPER_NAME}|{_ANY_WORD})",
    rf"(?:{_CAPITALISED} )?\w{{0,30}}{_JOINED_ON} {_HOUSE}",
    r"(?i:p\.? ?o\.? box|apartado(?: de correos)?) \d+",
    # With no word for street: "I live at Gran Vía 28", or a postcode after it.
    rf"{_ANNOUNCED}(?:{_PROPER_NAME},? \d{{1,4}}\b|{_HOUSE} {_PROPER_NAME})",
    rf"{_PROPER_NAME},? \d{{1,3}}\b(?=(?:,? {_FLAT})?{_POSTCODE})",
)

ADDRESS = re.compile(rf"(?<!\w)(?:{_FLAT},? )?(?:{'|'.join(_STREETS)})(?:,? {_FLAT}){{0,3}}(?:{_POSTCODE})?")

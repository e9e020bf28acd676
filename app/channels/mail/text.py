"""What a mail's sender wrote, without what they quoted or signed."""

import re
from email.message import EmailMessage, MIMEPart

import quotequail
from bs4 import BeautifulSoup

from app.knowledge.inline import without_hidden_html
from app.knowledge.text import decode
from app.language.parts import is_question
from app.language.words import WORD
from app.locales import cue
from app.orders.parsing import number_in

_CHARACTERS_READ, _SIGNATURE_LINES, _SIGNATURE_WORDS = 200_000, 10, 9
_NOT_THEIR_WORDS = "head, .gmail_signature, #Signature, .moz-signature, .yahoo_quoted"
_BLOCKS = "p, div, li, tr, h1, h2, h3, h4, table, hr, blockquote"
_ATTRIBUTION = re.compile(
    rf"^[^\n]*\d[^\n]*(?:\n[^\n]*)?\b{cue('wrote', 'files')}\b[^\n]{{0,120}}: *\n(?=\s*>)", re.M | re.I
)
_HEADER_BLOCK = re.compile(
    rf"^[-_\s]*\*?{cue('mail_from', 'files')} ?:.*@.*\n(?:\S[^:\n]{{1,15}}:.*\n){{2}}", re.M | re.I
)
_SIGNATURE = re.compile(rf"^(?:-- ?|{cue('sent_from', 'files')} .{{1,40}})$", re.M | re.I)
_FAREWELL = re.compile(rf"(?:{cue('farewell')}|best)[,.!]?", re.I)
_DISCLAIMER = re.compile(rf"\n[\W_]{{0,80}}{cue('disclaimer', 'files')}[^\n]*(?:\n[^\n]+)*", re.I)
_POSTSCRIPT = re.compile(r"^p\.? ?[sd]\b[.:]* *", re.I | re.M)
# People leave the question marks off a list of questions.
_LIST_ITEM = re.compile(r"^ *(?:\d+[.)]|[-*•]) +(.*\w)$", re.M)


def own_words(mail: EmailMessage, sender: str) -> str:
    """`sender` holds their name and address."""
    bodies = (mail.get_body((kind,)) for kind in ("plain", "html"))
    text = next((text for body in bodies if body and (text := _text_of(body)).strip()), "")
    text = _unsigned(_DISCLAIMER.sub("", _unquoted(text).strip()), set(WORD.findall(sender.lower())))
    text = _LIST_ITEM.sub(lambda item: item[0] + "?" * is_question(item[1]), _POSTSCRIPT.sub("", text))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _text_of(body: MIMEPart) -> str:
    try:
        text = str(body.get_content() if body.get_content_charset() else "")
    except LookupError:  # A character set that Python does not know.
        text = ""
    content = body.get_payload(decode=True)
    text = (text or decode(content if isinstance(content, bytes) else b""))[:_CHARACTERS_READ]
    text = text.replace("\r\n", "\n")
    return _from_html(text) if body.get_content_subtype() == "html" else text


def _from_html(html: str) -> str:
    page = BeautifulSoup(without_hidden_html(re.sub(r"\s+", " ", html)), "lxml")
    for element in page.select(_NOT_THEIR_WORDS):
        element.extract()
    for quoted in page.select("blockquote"):
        quoted.string = f"> {quoted.get_text(' ')}"
    for line_break in page.select("br"):
        line_break.replace_with("\n")
    for block in page.select(_BLOCKS):
        block.insert(0, "\n")
        block.append("\n")
    return re.sub(r" *\n\s*", "\n", page.get_text())


def _unquoted(text: str) -> str:
    """What is written below a quote, or between its lines, is kept."""
    if not re.search("^>", text, re.M) and (parts := quotequail.unwrap(text)):
        # A mail that was only forwarded is all that its sender has to say.
        return str(parts.get("text_top") or parts.get("text") or "")
    text = _HEADER_BLOCK.split(_ATTRIBUTION.sub(_keep_own_line, text))[0]
    return re.sub(r"(?m)^>.*\n?", "", text)


def _keep_own_line(attribution: re.Match[str]) -> str:
    """It may be wrapped over two lines, or stand right under the sender's last."""
    first, _, second = attribution[0].rstrip().partition("\n")
    return f"{first}\n" if re.search(r"\d\d", second.split("<")[0].split("@")[0]) else ""


def _unsigned(text: str, names: set[str]) -> str:
    lines = _SIGNATURE.split(text)[0].strip().split("\n")
    for position in range(max(1, len(lines) - _SIGNATURE_LINES), len(lines)):
        words = WORD.findall(line := lines[position].strip().lower())
        if _FAREWELL.fullmatch(line) or (words and names.issuperset(words) and "@" not in line):
            return "\n".join([*lines[:position], *filter(_says_something, lines[position + 1 :])])
    return "\n".join(lines)


def _says_something(line: str) -> bool:
    is_more = "?" in line or _POSTSCRIPT.match(line) or len(line.split()) > _SIGNATURE_WORDS
    return bool(is_more or number_in(line) or re.search(r"\w+ \w+ \w+ \w+[.!]$", line))

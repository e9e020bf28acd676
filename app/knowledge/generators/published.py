"""A page's Markdown source as the Markdown that its readers see."""

import re
from collections.abc import Mapping
from typing import Any

from rich.emoji import Emoji

from app.knowledge.generators import containers
from app.knowledge.generators.mdx import without_javascript
from app.knowledge.generators.project import Project
from app.knowledge.generators.templates import UNKNOWN, Templates
from app.knowledge.inline import without_hidden_html
from app.knowledge.ticks import icon_named

# Code is shown as it is written, so it is taken out meanwhile and this stands in its place.
_HELD = "\ufdd5"
_LITERAL = re.compile(
    r"\{%-? *raw *-?%\}(.*?)\{%-? *endraw *-?%\}|^[ \t]*(```+|~~~+).*?^[ \t]*\2|`[^`\n]+`", re.S | re.M
)
_COMMENTS = (
    (r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}"),
    (r"\{\{-? *[<%]? */\*", r"\*/ *[>%]? *-?\}\}"),
    (r"\{\s*/\*", r"\*/\s*\}"),
    (r"\{#-?\s", r"#\}"),
    (r"\{::comment\}", r"\{:/(?:comment)?\}"),
    (r"\{>>", r"<<\}"),
    (r"\{--", r"--\}"),
)
_ATTRIBUTE = r"""(?:[.#][\w-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s}]+))"""
# Each with what is left of it.
_MARKUP = (
    (r"(?m)^(#+ .*?) *(?:\n\{:|\{:?) *(?:\.[\w-]+ +)*(#[\w-]+)[^}\n]*\} *$", r"\1 {\2}"),
    (r"(?m)^[*+-] .*\n\{: *toc *\}|^\[(?:TOC|\[_TOC_\]|\[toc\])\] *$|^\*\[[^\]\n]+\]:.*", ""),
    (rf" ?\{{:[^}}\n]*\}}| ?(?!\{{#[\w-]+\}}(?:\n|$))\{{ *{_ATTRIBUTE}(?: +{_ATTRIBUTE})* *\}}", ""),
    (r"(?m)^( *> *)\[!\w+\][+-]? *", r"\1"),
    (r"\{~~[^\n]*?~>([^\n]*?)~~\}|\{\+\+([^\n]*?)\+\+\}|\{==([^\n]*?)==\}", r"\1\2\3"),
    (r"(?<![\w=^])(==|\^\^)(?=[\w€£$])([^\n=^]+)(?<! )\1(?![\w=])", r"\2"),
    (rf"\[([^\[\]]*)\]\([^()\n]*{re.escape(UNKNOWN)}[^()\n]*\)", r"\1"),
)
_ICON = re.compile(r":(?:material|fontawesome|octicons|simple|lucide)-([\w-]+):")
_EMOJI = re.compile(r"(?<![\w:]):[a-z][a-z_]*:(?![\w:])")
_SNIPPET = re.compile(r"(?m)^ *-+8<-+ +(.*)")


def as_published(
    source: str, is_mdx: bool, page: Mapping[str, Any], project: Project, warnings: list[str]
) -> str:
    held: list[str] = []

    def hold(match: re.Match[str]) -> str:
        held.append(match[1] or match[0])
        return f"{_HELD}{len(held) - 1}{_HELD}"

    text = re.sub(r"(?ms)^```mdx-code-block\n(.*?)^```", r"\1", source.replace(_HELD, ""))
    text = without_hidden_html(_without_comments(_LITERAL.sub(hold, text), warnings), warnings)
    # A style in JSX is written with two braces, as a Liquid value is.
    if is_mdx:
        text = without_javascript(re.sub(r"(?<!=)\{\{.*?\}\}", UNKNOWN, text), True, page, warnings)
    else:
        text = without_javascript(text, False, page, warnings)
        text = Templates({**project.variables, "page": page}, project.includes, warnings).rendered(text)
    warnings += [f"the snippet {name} was not put in its place" for name in _SNIPPET.findall(text)]
    text = without_hidden_html(containers.as_markdown(_SNIPPET.sub("", text)))
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    text = _ICON.sub(lambda icon: icon_named(icon[1]) or "", text)
    text = _EMOJI.sub(lambda name: Emoji.replace(name[0]), text)
    return re.sub(rf"{_HELD}(\d+){_HELD}", lambda number: held[int(number[1])], text)


def _without_comments(text: str, warnings: list[str]) -> str:
    for opening, closing in _COMMENTS:
        if any(not match[1] for match in re.finditer(rf"{opening}.*?({closing}|\Z)", text, re.S)):
            warnings.append("a comment is never closed, so all that follows it was left out")
        text = re.sub(rf"{opening}.*?(?:{closing}|\Z)", "", text, flags=re.S)
    return text

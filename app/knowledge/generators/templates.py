"""Liquid, as in Jekyll and MkDocs' macros, and Hugo's shortcodes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from liquid import DictLoader, Environment, Undefined
from liquid.exceptions import LiquidError

from app.knowledge.document import UnreadableDocument
from app.knowledge.generators import containers

# Stands where the published page has a value that is not known here.
UNKNOWN = "[…]"
_SHORTCODE = re.compile(r"\{\{[<%] *(/?) *([\w./-]+)((?:\"[^\"\n]*\"|[^\"{}]){0,2000}?)(/?) *[>%]\}\}")
_TAG = re.compile(r"\{%-? *(end)?(\w+|#)(.{0,2000}?)-?%\}", re.S)
_OUTPUT = re.compile(r"\{\{(.{0,2000}?)\}\}", re.S)
_ARGUMENT = re.compile(r"""(?:([\w-]+) *= *)?(?:"([^"]*)"|'([^']*)'|(\S+))""")
_LIQUID_TAGS = [
    "if",
    "elsif",
    "else",
    "unless",
    "case",
    "when",
    "for",
    "assign",
    "capture",
    "break",
    "continue",
    "cycle",
    "liquid",
    "echo",
    "comment",
    "#",
]
_HIDING = ("comment", "hidden", "todo", "draft", "internal")
_REFERENCES = ("ref", "relref", "link", "post_url")
_UNSEEN = ("toc", "highlight", "youtube", "vimeo", "icon", "br", "seo")
_MAX_INCLUDE_DEPTH = 5


class _Unknown(Undefined):
    def __str__(self) -> str:
        return UNKNOWN


class _Liquid(Environment):
    loop_iteration_limit = 100_000
    output_stream_limit = 40_000_000
    local_namespace_limit = 40_000_000


@dataclass(frozen=True)
class Templates:
    variables: Mapping[str, Any]
    includes: Mapping[str, str]
    warnings: list[str]

    def rendered(self, text: str) -> str:
        text = self._expanded(text, 0)
        if not (_TAG.search(text) or _OUTPUT.search(text)):
            return text
        liquid = _Liquid(undefined=_Unknown, loader=DictLoader({}), strict_filters=False)
        for name in ("relative_url", "absolute_url", "markdownify", "smartify"):
            liquid.add_filter(name, lambda value: value)
        try:
            template = liquid.from_string(_OUTPUT.sub(self._output, text))
            for name in template.global_variable_paths():
                if str(liquid.from_string(f"{{{{ {name} }}}}").render(**self.variables)) == UNKNOWN:
                    self.warnings.append(f"the template's value {name} is not known, so it was left out")
            return template.render(**self.variables)
        except LiquidError as error:
            cause = str(error.message).partition("\n")[0]
            raise UnreadableDocument(f"its template code cannot be read ({cause})") from None

    def _output(self, match: re.Match[str]) -> str:
        """Hugo's own spelling of a value is given to Liquid; any other code is not a value."""
        code = re.sub(
            r"^\$?\.(Site\.)?(?:Params\.)?(\w)",
            lambda m: f"{'site' if m[1] else 'page'}.{m[2].lower()}",
            match[1].strip("- "),
        )
        if re.fullmatch(r"""(?:[\w-]+(?:\.[\w-]+|\[[^\]]+\])*|"[^"]*"|'[^']*')\s*(?:\|.*)?""", code, re.S):
            return f"{{{{ {code} }}}}"
        self.warnings.append("some template code could not be worked out, and was left out")
        return UNKNOWN

    def _expanded(self, text: str, depth: int) -> str:
        """With every shortcode, and every tag that Liquid itself does not know, replaced."""
        hiding = "|".join(_HIDING)
        text = re.sub(rf"\{{\{{[<%] *({hiding})\b.*?\{{\{{[<%] */ *\1 *[>%]\}}\}}", "", text, flags=re.S)
        paired = {m[2] for pattern in (_SHORTCODE, _TAG) for m in pattern.finditer(text) if m[1]}

        def tag(match: re.Match[str]) -> str:
            if match[2] in _LIQUID_TAGS:
                return match[0]
            if match[2] in ("set", "elif"):
                return f"{{% {'assign' if match[2] == 'set' else 'elsif'} {match[3]} %}}"
            return shortcode(match)

        def shortcode(match: re.Match[str]) -> str:
            if match[2] in paired and match[2] not in _UNSEEN and match[1]:
                return containers.closed() if _stands_alone(match) or match[2] == "tab" else ""
            return "" if match[1] else self._opening(match, match[2] in paired, depth)

        return _TAG.sub(tag, _SHORTCODE.sub(shortcode, text))

    def _opening(self, match: re.Match[str], is_paired: bool, depth: int) -> str:
        name = match[2]
        found = [(key, "".join(value)) for key, *value in _ARGUMENT.findall(match[3])]
        named, plain = {key: v for key, v in found if key}, [v for key, v in found if not key]
        first = next(iter(plain), "")
        if name in _REFERENCES and not is_paired:
            return _source_path(named.get("path", first))
        if name in _UNSEEN:
            return ""
        if name == "param":
            return f"{{{{ page.{first} | default: site.{first} }}}}"
        if name == "figure":
            return named.get("caption") or named.get("title", "")
        if name == "include" and first in self.includes and depth < _MAX_INCLUDE_DEPTH:
            given = re.sub(
                r"\{\{ *include\.(\w+) *\}\}", lambda m: named.get(m[1], m[0]), self.includes[first]
            )
            return self._expanded(given, depth + 1)
        if not is_paired:
            self.warnings.append(
                f"what “{' '.join([name, first]).strip()}” puts on the page is not known, so it was left out"
            )
            return ""
        if not (_stands_alone(match) or name == "tab"):
            return ""
        title = next(
            filter(
                None, map(named.get, ("title", "label", "name", "header", "tabName", "summary", "question"))
            ),
            "",
        )
        # Jekyll's tabs name their group first, and a note names its kind.
        skipped = name not in ("tab", "details", "expand") or (len(plain) > 1 and '"' not in match[3])
        return containers.opened(
            name, "" if name.startswith("tab") and name != "tab" else title or " ".join(plain[skipped:])
        )


def _stands_alone(match: re.Match[str]) -> bool:
    """Whether its line starts with a tag. Otherwise it only styles a few words of a sentence."""
    return match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.end()].lstrip().startswith("{")


def _source_path(reference: str) -> str:
    path, mark, anchor = reference.partition("#")
    return f"{path}{'.md' if path and '.' not in path.rpartition('/')[2] else ''}{mark}{anchor}"

"""An answer as staff typed it. Its only markup is a link: a bare address, or [text](address)."""

import re

_ADDRESS = r"(?:[^\s<>\"()]|\([^\s<>\"()]*\))"
_LINK = re.compile(
    rf"\[(?P<text>[^\[\]\n]{{1,200}})\]\((?P<target>(?:https?://|mailto:|tel:){_ADDRESS}+)\)"
    rf"|(?P<bare>\b(?:https?://|www\.){_ADDRESS}+)(?<![.,;:!?'’”\]])"
    r"|(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
)


def as_plain_text(answer: str) -> str:
    return _LINK.sub(
        lambda link: _spelt_out(link["text"], link["target"]) if link["text"] else link[0], answer
    )


def without_addresses(answer: str) -> str:
    return _LINK.sub(lambda link: link["text"] or link["email"] or "", answer)


def links_in(answer: str) -> list[tuple[str, str]]:
    return [(link["text"] or link[0], _target(link)) for link in _LINK.finditer(answer)]


def _spelt_out(text: str, target: str) -> str:
    address = re.sub("^(mailto|tel):", "", target)
    return text if text == address else f"{text} ({address})"


def _target(link: re.Match[str]) -> str:
    if link["email"]:
        return f"mailto:{link[0]}"
    return link["target"] or re.sub(r"^(?=www\.)", "https://", link[0])

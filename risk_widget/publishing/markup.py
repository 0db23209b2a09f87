"""HTML as a tree, so that a name or a message can only ever be text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

Content = Element | str | None


def tag(kind: str, /, *children: Content, **attributes: str | None) -> Element:
    """`class_` gives `class`, and `aria_label` gives `aria-label`. None leaves a thing out."""
    given = {key.rstrip("_").replace("_", "-"): v for key, v in attributes.items() if v is not None}
    element = Element(kind, given)
    for part in children:
        if isinstance(part, Element):
            element.append(part)
        elif part and len(element):
            element[-1].tail = (element[-1].tail or "") + part
        elif part:
            element.text = (element.text or "") + part
    return element


def document(title: str, head: Iterable[Content], body: Element) -> bytes:
    usual = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
    )
    page = tostring(tag("html", tag("head", *usual, *head), body, lang="en"), "unicode", "html")
    return f"<!doctype html>\n{page}\n".encode(errors="backslashreplace")

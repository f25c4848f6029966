"""Builds HTML and SVG in which anything that is not already `Markup` is escaped."""

import html

from aleator._render.text import printable


class Markup(str):
    """Text that is safe to put in a page as it stands."""


def escaped(text: str) -> Markup:
    """All ASCII, so that it survives whatever encoding it is printed in."""
    return Markup(html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode())


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """`class_` stands for `class`, and `font_size` for `font-size`."""
    values = {
        key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in attributes.items()
    }
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escaped(value)}"' for key, value in values.items()
    )
    inside = "".join(child if isinstance(child, Markup) else escaped(child) for child in children)
    return Markup(f"<{name}{listed}>{inside}</{name}>")


def document(title: str, style: str, *body: str) -> str:
    """A whole page, which asks the network for nothing."""
    settings = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
    head = tag("head", Markup(settings), tag("title", title), tag("style", Markup(style)))
    return "<!doctype html>" + tag("html", head, tag("body", *body), lang="en")

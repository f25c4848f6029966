"""Builds HTML and SVG in which anything that is not already `Markup` is escaped."""

import base64
import html
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aleator._errors import printable

if TYPE_CHECKING:
    import jinja2


class Markup(str):
    """Text that is safe to put in a page as it stands."""

    def __html__(self) -> str:
        return self


def escaped(text: str) -> Markup:
    """The result is all ASCII, so that it survives whatever encoding it is printed in."""
    return Markup(html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode())


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """Builds an element of a drawing. `class_` stands for `class`, and `font_size` for `font-size`."""
    values = {
        key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in attributes.items()
    }
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escaped(value)}"' for key, value in values.items()
    )
    inside = "".join(child if isinstance(child, Markup) else escaped(child) for child in children)
    return Markup(f"<{name}{listed}>{inside}</{name}>")


def render_page(template: Path, *folders: Path, **values: object) -> str:
    """Fills a Jinja template, which may extend `layout.html` and include files from `folders`."""
    return _templates(template.parent, *folders).get_template(template.name).render(values)


@cache
def _templates(*folders: Path) -> "jinja2.Environment":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, Path(__file__).parent]),
        autoescape=True,
        finalize=lambda value: value if hasattr(value, "__html__") else escaped(str(value)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["lines"] = lambda lines: Markup("\n".join(map(escaped, lines)))
    templates.filters["data_url"] = lambda data, kind: f"data:{kind};base64,{base64.b64encode(data).decode()}"
    return templates

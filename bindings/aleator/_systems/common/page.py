"""One self-contained page with the map and the story of every turn."""

import base64

from aleator._render.markup import Markup, document, tag
from aleator._results.shapes import Json
from aleator._systems.common.view import CampaignView, scene_of, verdict

_STYLE = """
body { font: 16px/1.4 system-ui, sans-serif; margin: 0; color: #222; background: #fff }
header, section, footer { padding: 0 1rem }
nav { position: sticky; top: 0; background: #fff; padding: .5rem 1rem; border-bottom: 1px solid #ccc }
nav a { display: inline-block; padding: .2rem .5rem }
section { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-start; scroll-margin-top: 3rem }
h2 { flex: 1 0 100% }
img { flex: 0 1 760px; min-width: 0; max-width: 100% }
pre { font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
section pre { flex: 1 1 24rem; max-height: 900px; overflow: auto; margin: 0 }
"""


def page(view: CampaignView, report: Json, notes: list[str]) -> str:
    name, turns = report["setting"]["name"], range(report["rounds"] + 1)
    titles = ["The start", *(f"Turn {turn}" for turn in turns[1:])]
    sections = []
    for turn in turns:
        scene = scene_of(report, turn)
        picture = base64.b64encode(view.picture(scene, "png")).decode()
        image = tag(
            "img", src=f"data:image/png;base64,{picture}", alt=f"{titles[turn]}: the map"
        ).removesuffix("</img>")
        story = _lines(list(view.story(scene) if turn else view.armies(report)))
        sections.append(tag("section", tag("h2", titles[turn]), Markup(image), story, id=f"turn-{turn}"))
    body = [
        tag("header", tag("h1", name), tag("p", verdict(report))),
        tag("nav", *(tag("a", str(turn or "Start"), href=f"#turn-{turn}") for turn in turns)),
        *sections,
        tag("footer", _lines(notes)),
    ]
    return document(name, _STYLE, *body)


def _lines(lines: list[str]) -> Markup:
    return tag("pre", *(part for line in lines for part in (line, Markup("\n"))), tabindex=0)

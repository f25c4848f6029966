"""One self-contained page that plays a battle."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from aleator._render.colours import COLOURS
from aleator._render.markup import render_page, tag
from aleator._results.shapes import SIDES, Side
from aleator._systems.dba.gist import gist
from aleator._systems.dba.picture import Picture, Playback, keys
from aleator._systems.dba.shapes import Report
from aleator._systems.dba.story import Story, bound_title, bounds, verdict

_MARGIN = 120


def page(report: Report, notes: list[str], curve: Sequence[Mapping[str, float]]) -> str:
    picture = Picture(report)
    playback, story = Playback(report, picture), Story(report)
    frames, unders, overs, logs = [], [], [], []
    for bound, events in bounds(report):
        under, over = playback.play(events)
        unders.append(under)
        overs.append(over)
        logs.append((bound_title(report, bound), gist(report, events), list(story.tell(events))))
        frames.append(
            {
                "poses": {each["id"]: picture.pose(each) for each in playback.standing},
                "routed": sorted(playback.routed),
                "markers": [playback.marker_state(marker) for marker in report["markers"]],
            }
        )

    layers = [
        *map(picture.marker, report["markers"]),
        tag("g", *unders, class_="by-bound"),
        *map(picture.element, report["events"][0]["elements"]),
        tag("g", *overs, class_="by-bound"),
    ]
    return render_page(
        Path(__file__).with_suffix(".html"),
        title=" against ".join(army["name"] for army in report["sides"].values()),
        close_up=_close_up(report, picture),
        table=picture.svg("", layers),
        keys=keys(report),
        logs=logs,
        curve=_curve(report, curve) if curve else None,
        verdict=verdict(report),
        notes=notes,
        frames=json.dumps(frames, separators=(",", ":")),  # No user's text is in these.
    )


def _curve(report: Report, points: Sequence[Mapping[str, float]]) -> dict[str, object]:
    """The attacker's chance rises from the bottom of the box, and the defender's hangs from its top."""
    last = max(len(points) - 1, 1)

    def band(side: Side, edge: int) -> str:
        line = " ".join(
            f"{100 * at / last:.1f},{abs(edge - 100 * each[side]):.1f}" for at, each in enumerate(points)
        )
        return f"0,{edge} {line} 100,{edge}"

    return {
        "bands": [(band(side, edge), COLOURS[side]) for side, edge in zip(SIDES, (100, 0), strict=True)],
        "chances": [
            [(army["name"], COLOURS[side], f"{each[side]:.0%}") for side, army in report["sides"].items()]
            for each in points
        ],
        "trials": f"{points[0]['trials']:,}",
    }


def _close_up(report: Report, picture: Picture) -> str:
    """A view box round all the fighting, or round the armies if there was none."""
    seen = []
    for _, events in bounds(report):
        fought = {side["element"] for event in events for side in event.get("sides", ())}
        frame = next(event for event in events if event["type"] == "frame")
        seen += [each["rect"] for each in frame["elements"] if each["id"] in fought]
    x0s, y0s, x1s, y1s = zip(*seen or (each["rect"] for each in report["events"][0]["elements"]), strict=True)
    width, depth = max(x1s) - min(x0s) + 2 * _MARGIN, max(y1s) - min(y0s) + 2 * _MARGIN
    return f"{min(x0s) - _MARGIN} {picture.depth - max(y1s) - _MARGIN} {width} {depth}"

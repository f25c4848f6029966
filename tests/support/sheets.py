"""Makes the sheets and rosters that tests read."""

import io
import json
import zipfile
from xml.etree import ElementTree

import openpyxl

STAT_ORDER = ("WS", "S", "T", "W", "I", "A")


def csv_of(*lines):
    return "\n".join(lines).encode()


def workbook(*rows, change=None, **more_sheets):
    book = openpyxl.Workbook()
    book.active.title = "First"
    for title, lines in {"First": rows, **more_sheets}.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    if change:
        change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_xml(book, old, new):
    """The workbook, with a change in its first worksheet that openpyxl cannot make."""
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = parts["xl/worksheets/sheet1.xml"].replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
    assert old.encode() in sheet
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet.replace(old.encode(), new.encode(), 1)})


def profile(name, kind, **values):
    cells = [{"name": key, "$text": text} for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": cells}


def model(name, stats, **more):
    return profile(name, "Model", **dict(zip(STAT_ORDER, stats.split(), strict=True)), **more)


def selection(name, *parts, type="upgrade", category=None, **more):
    return {
        "name": name,
        "type": type,
        "profiles": [part for part in parts if "characteristics" in part],
        "selections": [part for part in parts if "selections" in part],
        "categories": [{"name": category}] if category else [],
        **more,
    }


def gear(name, kind, text):
    return selection(name, profile(name, kind, Description=text))


def new_recruit(*units, **header):
    return json.dumps({"roster": {**header, "forces": [{"selections": list(units)}]}}).encode()


def battlescribe(*units, **header):
    def element(tag, node):
        made = ElementTree.Element(
            tag, {k: v for k, v in node.items() if isinstance(v, str) and k != "$text"}
        )
        made.text = node.get("$text")
        for key, items in node.items():
            if isinstance(items, list):
                ElementTree.SubElement(made, key).extend(element(key[:-1], item) for item in items)
        return made

    header |= {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return ElementTree.tostring(
        element("roster", {**header, "forces": [{"selections": list(units)}]}), "utf-8"
    )

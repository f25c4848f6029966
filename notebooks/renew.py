"""Usage: renew.py NOTEBOOK... Runs each at full size, and stores it with its outputs, kept small."""

import base64
import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbclient
import nbformat
from PIL import Image

MOST_BYTES = 600_000
_COLOURS = 128


def with_fewer_colours(png: str) -> str:
    smaller = io.BytesIO()
    picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    picture.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        smaller, "png", optimize=True
    )
    return base64.b64encode(smaller.getvalue()).decode()


def shrink(cell: Any) -> None:
    """It drops progress and forecasts, and the text that only stands in for a result's HTML."""
    cell.outputs = [
        output
        for output in cell.outputs
        if output.get("name") != "stderr" and "\r" not in output.get("text", "")
    ]
    for data in (output["data"] for output in cell.outputs if "data" in output):
        if "image/png" in data:
            data["image/png"] = with_fewer_colours(data["image/png"])
        if "text/html" in data:
            data.pop("text/plain", None)


def renew(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        nbclient.execute(notebook, cwd=folder, timeout=None, record_timing=False)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            shrink(cell)
    text = nbformat.writes(notebook) + "\n"
    if len(text) > MOST_BYTES:
        raise SystemExit(f"{path} would take {len(text):,} bytes; show less, to keep it under {MOST_BYTES:,}")
    path.write_text(text, "utf-8")
    print(f"{path}: {len(text):,} bytes")


if __name__ == "__main__":
    os.environ.pop("ALEATOR_EFFORT", None)
    os.environ.pop("MPLBACKEND", None)
    for name in sys.argv[1:]:
        renew(Path(name))

"""Usage: build.py CORE PAGE.

Writes the site as one file, from the desk's own form and scripts, and the WebAssembly in the folder CORE.
"""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from html.entities import name2codepoint
from pathlib import Path
from tempfile import TemporaryDirectory

from aleator import _core, _errors, _web
from aleator._io import unicode
from aleator._posts import block, boxes, pasted
from aleator._render.markup import Markup, render_page
from aleator._scenario import files, values
from aleator._sealed import dice, hashes
from aleator._systems.ars import core as ars
from aleator._systems.base import system_named
from aleator._systems.dba.rules import DBMM_TERMS
from aleator._web import limits, odds
from aleator._web.scenarios import example_titles, open_example
from aleator._web.systems import FORM, SYSTEMS

HERE = Path(__file__).parent
DESK = Path(_web.__file__).parent


def facts() -> dict[str, object]:
    """The scripts take their limits, tables and patterns from the package, so that the two cannot drift apart."""
    patterns = {
        "ambiguous": files.AMBIGUOUS_NUMBER,
        "box": pasted.BOX,
        "decimal": values.DECIMAL,
        "grouped": values.GROUPED,
        "ignored": pasted.IGNORED,
        "invisible": dice.INVISIBLE,
        "later": unicode.LATER,
        "notAscii": pasted.NOT_ASCII,
        "reversing": pasted.REVERSING,
        "unprintable": _errors.UNPRINTABLE,
    }
    return {
        "VERSION": _core.VERSION,
        "FORMAT": hashes.FORMAT,
        "ENGINES": {
            name: {_core.SYSTEMS[name].engine: {}, **system_named(name).scenario_type.old_engines}
            for name in SYSTEMS
        },
        "EXAMPLES": {name: open_example(name) for name in example_titles()[FORM.name]},
        "DBMM_TERMS": DBMM_TERMS,
        "NO_SAVE": ars.NO_SAVE,
        "SPECIALS": list(ars.SPECIALS),
        "USUAL_RULES": ars.USUAL["rules"],
        "LIMITS": {name: value for name, value in vars(limits).items() if name.isupper()}
        | {
            "BARS": odds.BARS,
            "BLOCK_BYTES": block.MAX_BLOCK_BYTES,
            "CORE_SECONDS": odds.CORE_SECONDS,
            "SLOWEST_SECONDS": odds.SLOWEST_SECONDS,
            "NAME_LENGTH": values.MAX_NAME_LENGTH,
            "PHRASES": dice.MAX_PHRASES,
            "PHRASE_LENGTH": dice.MAX_PHRASE_LENGTH,
            "SCENARIO_BYTES": files.MAX_FILE_BYTES,
        },
        "PATTERNS": {name: each.pattern for name, each in patterns.items()},
        "ENTITIES": {name: chr(code) for name, code in name2codepoint.items()} | {"apos": "'"},
        "ORIGINALS": {stand_in.strip(): original for original, stand_in in boxes.STAND_INS.items()},
        "STRAIGHT": dice.STRAIGHT,
        "TYPESET": pasted.TYPESET,
    }


def bundled(entry: Path) -> str:
    command = ["esbuild", str(entry), "--bundle", "--minify", "--log-level=error", "--loader:.txt=text"]
    command += ["--loader:.gz=base64", "--define:import.meta.url='about:blank'"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def script(core: Path) -> str:
    """The desk serves its scripts from one folder. Here the site's own are laid over them."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for source in (DESK / "static", FORM.folder / "static", HERE / "static"):
            shutil.copytree(source, folder, dirs_exist_ok=True)
        worker = shutil.copytree(HERE / "worker", folder / "worker")
        shutil.copy(core / "core.mjs", worker)
        (worker / "facts.json").write_text(json.dumps(facts()), "ascii")
        (folder / "worker.txt").write_text(bundled(worker / "main.js"), "utf-8")
        (folder / "core.wasm.gz").write_bytes(gzip.compress((core / "core.wasm").read_bytes(), mtime=0))
        return bundled(folder / "main.js")


def allowed(text: str) -> str:
    """The page's policy lets only its own script and style run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page(core: Path) -> str:
    code = script(core)
    style = "".join((DESK / "static" / name).read_text("utf-8") for name in ("base.css", "desk.css"))
    return render_page(
        HERE / "page.html",
        DESK,
        FORM.folder,
        **FORM.template_values(),
        examples={FORM.name: example_titles()[FORM.name]},
        icon=(DESK / "static" / "die.svg").read_bytes(),
        limits=limits,
        script=Markup(code),
        script_hash=allowed(code),
        style=Markup(style),
        style_hash=allowed(style),
        systems=SYSTEMS,
        takes_files=False,
        version=_core.VERSION,
    )


if __name__ == "__main__":
    core, out = map(Path, sys.argv[1:])
    out.parent.mkdir(parents=True, exist_ok=True)
    print(f"Wrote {out}: {out.write_bytes(page(core).encode()):,} bytes.")

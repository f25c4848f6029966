"""Usage: locate.py DISTRIBUTION ENDING.

Prints the folder under which an installed distribution has the relative path ENDING, or nothing.
"""

import sys
from importlib import metadata
from pathlib import Path


def folder_of(distribution: str, ending: str) -> str:
    try:
        files = metadata.files(distribution) or []
    except metadata.PackageNotFoundError:
        return ""
    matches = (Path(file.locate()).resolve().as_posix() for file in files if file.match(ending))
    return min(matches, key=len, default="").removesuffix(f"/{ending}")


if __name__ == "__main__":
    print(folder_of(*sys.argv[1:]))

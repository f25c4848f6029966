"""The GM's own picture of his map. A scenario keeps a small copy, so that a campaign outlives the file."""

import base64
import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, field_validator

from aleator._errors import ScenarioError, blamed_on
from aleator._io.files import read_bytes
from aleator._scenario.files import named_file
from aleator._scenario.tables import Table
from aleator._scenario.values import structured, whole

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_BYTES = 30_000_000
_MOST_PIXELS = 50_000_000
_KEPT_SIDE = 1600
_KEPT_BYTES = 500_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


class Backdrop(Table):
    """Its size is that of the GM's file, in whose pixels the territories are placed."""

    width: Annotated[int, whole(1, _MOST_PIXELS)]
    height: Annotated[int, whole(1, _MOST_PIXELS)]
    jpeg: Annotated[str, Field(max_length=2 * _KEPT_BYTES, repr=False)]

    @field_validator("jpeg")
    @classmethod
    def _opens(cls, jpeg: str) -> str:
        kept_image(jpeg)
        return jpeg


@lru_cache(2)
def kept_image(jpeg: str) -> "Image":
    return _opened(base64.b64decode(jpeg, validate=True))


def backdrop_of(given: object) -> object:
    given = structured(given)
    if not isinstance(given, str | Path):
        return given
    with blamed_on(str(given)[:300]):
        return backdrop_in(read_bytes(named_file(given), _MOST_BYTES))


def backdrop_in(data: bytes) -> Backdrop:
    image = _opened(data)
    (width, height), side = image.size, _KEPT_SIDE
    while True:
        image.thumbnail((side, side))
        image.save(packed := io.BytesIO(), "JPEG", quality=82)
        if packed.tell() <= _KEPT_BYTES:
            return Backdrop(width=width, height=height, jpeg=base64.b64encode(packed.getvalue()).decode())
        side = side * 4 // 5


def _opened(data: bytes) -> "Image":
    """It is upright, and white where it was clear."""
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise ScenarioError(
            f"the picture is past the limit of {_MOST_PIXELS:,} pixels; make it smaller"
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise ScenarioError("this is not a whole picture; save it as PNG or JPEG") from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")

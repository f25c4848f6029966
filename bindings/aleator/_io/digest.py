"""The hash behind commitments, sealed dice and checksums. Posts depend on it, so it may never change."""

import hashlib


def digest(*fields: bytes | str | int) -> bytes:
    """Each field follows its length, so that no two lists of fields give the same bytes."""
    encoded = (field if isinstance(field, bytes) else str(field).encode() for field in fields)
    return hashlib.sha256(b"".join(len(field).to_bytes(8) + field for field in encoded)).digest()

"""The fields of a checkpoint that Python reads or writes itself: see docs/checkpoints.md."""

import os
import struct
import zlib
from pathlib import Path

from ._seeds import Lineage, words_of

Checkpoint = bytes | str | os.PathLike[str]

HEADER = struct.Struct("<8sII")  # magic, version, length
LINEAGE = struct.Struct("<4I")  # pool size, children, and the counts of entropy and key words
SETTINGS = struct.Struct("<24xQ12xI")  # the seed, and the count of seed words
UNIT = struct.Struct("<8xII")  # used, family
CHECKSUM = struct.Struct("<I")
MOST_POOL_WORDS = 4096


def bytes_of(checkpoint: Checkpoint) -> bytes:
    """The checkpoint itself, or the contents of the file that it names."""
    if isinstance(checkpoint, str | os.PathLike):
        return Path(checkpoint).read_bytes()
    return memoryview(checkpoint).tobytes()


def with_lineage(plain: bytes, lineage: Lineage) -> bytes:
    """Format 2, from format 1."""
    entropy, key, pool_size, children = lineage
    if pool_size > MOST_POOL_WORDS:
        raise ValueError(f"a checkpoint holds a pool_size up to {MOST_POOL_WORDS}, not {pool_size}")
    counts = LINEAGE.pack(pool_size, children, len(entropy), len(key))
    words = struct.pack(f"<{len(entropy) + len(key)}I", *entropy, *key)
    return _sealed(2, counts + words + plain[HEADER.size : -CHECKSUM.size])


def lineage_of(saved: bytes) -> tuple[Lineage, bool]:
    """For a checkpoint that the library has accepted: its lineage, and whether that is implied."""
    if HEADER.unpack_from(saved)[1] == 1:
        seed, count = SETTINGS.unpack_from(saved)
        seed_words = struct.unpack_from(f"<{count}I", saved, SETTINGS.size)
        return Lineage(seed_words or words_of(seed)), True
    pool_size, children, entropy, key = LINEAGE.unpack_from(saved, HEADER.size)
    words = struct.unpack_from(f"<{entropy + key}I", saved, HEADER.size + LINEAGE.size)
    return Lineage(words[:entropy], words[entropy:], pool_size, children), False


def state_words(plain: bytes, count: int) -> tuple[int, ...]:
    """The engine's state in format 1, given how many words it has."""
    return struct.unpack_from(f"<{count}I", plain, len(plain) - CHECKSUM.size - 4 * count)


def unit_of(plain: bytes) -> tuple[int, int]:
    """The fields `used` and `family` of format 1."""
    used, family = UNIT.unpack_from(plain, _unit_place(plain))
    return used, family


def with_family(plain: bytes, family: int) -> bytes:
    """Format 1, as if that family of distributions had begun the unit."""
    end = _unit_place(plain) + UNIT.size
    fields = plain[HEADER.size : end - 4], struct.pack("<I", family), plain[end : -CHECKSUM.size]
    return _sealed(1, b"".join(fields))


def _unit_place(plain: bytes) -> int:
    return SETTINGS.size + 4 * int(SETTINGS.unpack_from(plain)[1])


def _sealed(version: int, fields: bytes) -> bytes:
    body = HEADER.pack(b"XRANDCKP", version, HEADER.size + len(fields) + CHECKSUM.size) + fields
    return body + CHECKSUM.pack(zlib.crc32(body))

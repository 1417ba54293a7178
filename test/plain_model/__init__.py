"""A plain model of the streams, written from docs/streams.md and docs/methods.md alone.

It shows that those pages are enough to compute every frozen checksum without the library. So change
it only to follow a change of the pages, and never by looking at the library's source.

Names of one letter are the pages' own. A word is a uint32, and the words of many groups are an
array with one row for each of w0, w1 and so on. `real` is the working type. Seeds that the pages
call rare, offsets, and calls after the first are left out, as no checksum has them.
"""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]

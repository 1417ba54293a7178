#!/usr/bin/env python3
"""Checks that the includes of include/ and library/ go one way, and never round in a circle."""

import graphlib
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
SUFFIXES = {".h", ".hpp", ".inc", ".cpp", ".hip"}
SEARCHED = ["include", "include/rocrand"]

# A folder may include itself and those of earlier lines. The folders of one line keep apart.
LEVELS = [
    ["include/crossrand"],
    ["include/crossrand/math"],
    ["include/crossrand/engine"],
    ["include/crossrand/distribution"],
    ["include/crossrand/random", "include/rocrand"],
    ["include/compat"],
    ["library/support"],
    ["library/tables"],
    ["library/registry"],
    ["library/backend"],
    ["library/cpu", "library/gpu"],
    ["library/generator"],
    ["library/api"],
]
LEVEL_OF = {folder: level for level, folders in enumerate(LEVELS) for folder in folders}
# The files that belong to another level than their folder's.
PLACED_IN = {
    # It gathers the native interface.
    "include/crossrand/crossrand.hpp": "include/crossrand/distribution",
    # It gathers Sobol points and paths for kernels.
    "include/crossrand/qmc.hpp": "include/crossrand/distribution",
    # It gathers the portable <random>.
    "include/crossrand/random.hpp": "include/crossrand/random",
    # A plain structure, which the C API and kernels share.
    "include/rocrand/rocrand_discrete_types.h": "include/crossrand",
}

# Each is some files, and the words of the one fault that they have.
PLANTED = [
    ({"library/support/a.hpp": '#include "../api/b.hpp"', "library/api/b.hpp": ""}, "may not"),
    ({"library/cpu/simd/a.hpp": '#include "../../gpu/b.hpp"', "library/gpu/b.hpp": ""}, "may not"),
    (
        {"include/rocrand/a.h": ' # include "../../library/api/b.h"', "library/api/b.h": ""},
        "may not",
    ),
    (
        {
            "include/crossrand/math/a.hpp": "#include <crossrand/engine/b.hpp>",
            "include/crossrand/engine/b.hpp": "",
        },
        "may not",
    ),
    ({"library/api/a.cpp": '#include "../../cli/b.hpp"'}, "outside"),
    ({"library/api/a.hpp": '#include "b.hpp"', "library/api/b.hpp": '#include "a.hpp"'}, "circle"),
    ({"library/new/a.hpp": ""}, "no level"),
]


def folder_of(file: str) -> str | None:
    around = (folder for folder in LEVEL_OF if file.startswith(folder + "/"))
    return PLACED_IN.get(file) or max(around, key=len, default=None)


def included_by(file: str, sources: dict[str, str]) -> Iterator[str]:
    """Leaves out the system's headers, and those that the build writes."""
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', sources[file], re.MULTILINE):
        folders = [posixpath.dirname(file), *SEARCHED]
        paths = [posixpath.normpath(f"{folder}/{name}") for folder in folders]
        found = [path for path in paths if path in sources]
        if found or name.startswith("../"):
            yield (found or paths)[0]


def faults(sources: dict[str, str]) -> Iterator[str]:
    graph = {file: list(included_by(file, sources)) for file in sorted(sources)}
    for file, headers in graph.items():
        own = folder_of(file)
        if own is None:
            yield f"{file}: its folder has no level in scripts/check_includes.py"
            continue
        for header in headers:
            other = folder_of(header)
            if other is None:
                yield f"{file}: {header} is outside the folders that have a level"
            elif other != own and LEVEL_OF[other] >= LEVEL_OF[own]:
                yield f"{file}: {own} may not include {header}"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as cycle:
        yield "a circle of includes: " + " -> ".join(reversed(cycle.args[1]))


def main() -> str | None:
    for planted, words in PLANTED:
        if [words in fault for fault in faults(planted)] != [True]:
            return f"The check misses the fault in {planted}"
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
        for folder in ("include", "library")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SUFFIXES
    }
    found = list(faults(sources))
    if not found:
        print(f"{len(sources)} files include one way; {len(PLANTED)} planted faults were caught")
    return "\n".join(found) or None


if __name__ == "__main__":
    sys.exit(main())

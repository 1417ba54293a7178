#!/usr/bin/env python3
"""Checks AMD code objects, or the libraries that hold them, for what would cost speed or bits."""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"

# One thread runs it, and only under a graph.
MAY_USE_SCRATCH = "plan_kernel"
# In 32-bit words. A strand or an MTGP thread holds too few neighbouring values for more.
LEAST_WIDEST_STORE = {
    "counter_kernel": 2, "leapfrog_kernel": 2, "strands_kernel": 2, "tiles_kernel": 1,
    "lagged_kernel": 4, "runs_kernel": 4, "sobol_kernel": 4, "twister_kernel": 4,
}  # fmt: skip
# The fields of a kernel descriptor's COMPUTE_PGM_RSRC1: first bit, width, and the value wanted.
IEEE_MODES = {"rounding mode": (12, 4, 0), "subnormal mode": (16, 4, 15), "IEEE mode": (23, 1, 1)}
# An Instinct card's SIMD has 512 for all its waves, so more would leave it one.
MOST_VECTOR_REGISTERS = 256

FORBIDDEN = {
    "an approximate function": r"v_(exp|log|sin|cos)_|v_(rcp|rsq|sqrt)_f16|v_rsq_f32|v_sqrt_f64",
    "a rounding outside IEEE 754": r"v_cvt_pk_?rtz|v_(fma|mad)_mix(lo|hi)|v_\w+_legacy|v_dot",
    "a change of floating-point mode": r"s_denorm_mode|s_round_mode|s_setreg\w+ hwreg\(HW_REG_MODE",
}
UNFUSED = r"v_(mad|mac|madak|madmk|mad_mix)_f(16|32)"
# Division of 64-bit integers scales by 0 or 2^32, where the product is exact.
EXACT_FACTOR = r", (0|0x4f800000|0xcf800000),"
# Each estimate must lead to all the instructions of one of these, which make it exact.
CORRECTIONS = {
    "v_rcp_f32": [
        [r"v_div_fmas_f32", r"v_div_fixup_f32"],
        [r"[vs]_mul_f32.* 0x(5f7ffffc|4f7ffffe)"],
    ],
    "v_rcp_iflag_f32": [[r"[vs]_cvt_[ui]32_f32"]],
    "v_rcp_f64": [[r"v_div_fmas_f64", r"v_div_fixup_f64"]],
    "v_rsq_f64": [[r"v_mul_f64", *[r"v_fmac?_f64"] * 7]],
    "v_sqrt_f32": [
        [r"[vs]_add\w*32.* -1\b", r"[vs]_add\w*32.* 1\b", *[r"v_cndmask|s_cselect"] * 2]
    ],
}
# No correction is further than this from its estimate, in instructions.
REACH = 2000


@dataclass
class Function:
    name: str
    instructions: list[str]
    descriptor: bytes | None
    vector_registers: int

    @property
    def shared_bytes(self) -> int:
        return int.from_bytes((self.descriptor or b"")[:4], "little")


def code_objects(path: Path) -> Iterator[bytes]:
    data = path.read_bytes()
    if BUNDLE_MAGIC not in data:
        yield data
    for bundle in re.finditer(BUNDLE_MAGIC, data):
        (entries,) = struct.unpack_from("<Q", data, bundle.end())
        place = bundle.end() + 8
        for _ in range(entries):
            offset, size, name_size = struct.unpack_from("<3Q", data, place)
            place += 24 + name_size
            if size:
                yield data[bundle.start() + offset :][:size]


def disassemble(code: bytes, objdump: str) -> tuple[str, list[Function]]:
    """Returns the architecture and the functions."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(code)
        file.flush()
        command = [objdump, "--syms", "--disassemble", "--no-show-raw-insn", file.name]
        listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Read-only data is loaded at its offset in the file.
    symbols = re.findall(r"^(\w+) .* \.rodata\t.* (\S+)\.kd$", listing, re.M)
    descriptors = {name: code[int(address, 16) :][:64] for address, name in symbols}
    # The metadata is MessagePack with its keys in order, so a kernel's count follows its symbol.
    counts = {
        name.decode(): int.from_bytes(count[1:] or count, "big")
        for name, count in re.findall(
            rb"\.symbol(?:[\xa0-\xbf]|\xd9.|\xda..)(\w+)\.kd.*?\.vgpr_count([\0-\x7f]|\xcc.|\xcd..)",
            code,
            re.S,
        )
    }
    functions = [
        Function(
            name,
            # gfx12 has a form of each estimate for scalar registers, with the same error.
            re.findall(r"^\t(.*?) *//", body.replace("v_s_", "v_"), re.M),
            descriptors.get(name),
            counts[name] if name in descriptors else 0,
        )
        for name, body in re.findall(r"^\w+ <(\S+)>:\n((?:.+\n)*)", listing, re.M)
    ]
    architecture = re.search(rb"amdhsa--(gfx\w+)", code)
    if architecture is None:
        raise ValueError("it holds no AMD code object")
    return architecture[1].decode(), functions


def registers(operands: str) -> set[tuple[str, int]]:
    spans = re.findall(r"\b([vs])\[?(\d+)(?::(\d+))?", operands)
    return {
        (kind, n) for kind, first, last in spans for n in range(int(first), int(last or first) + 1)
    }


def dependants(instructions: list[str], start: int) -> Iterator[str]:
    """The later instructions that read what one wrote, at any remove, in the listing's order."""
    live = registers(instructions[start].partition(",")[0])
    for line in instructions[start + 1 : start + REACH]:
        parts = [part for part in line.split(" :: ") if re.match(r"v_|s_(?!cmp|bitcmp)", part)]
        for part in parts:
            target, _, sources = part.partition(",")
            if live & registers(part if "mac_" in target else sources):
                live |= registers(target)
                yield part.replace("v_dual_", "v_")
            else:
                live -= registers(target)
        if not live:
            return


def is_corrected(instructions: list[str], start: int, recipes: list[list[str]]) -> bool:
    missing = [list(recipe) for recipe in recipes]
    for line in dependants(instructions, start):
        for steps in missing:
            step = next((step for step in steps if re.match(step, line)), None)
            if step is not None:
                steps.remove(step)
            if not steps:
                return True
    return False


def is_integer_remainder(instructions: list[str], place: int) -> bool:
    """Integers of up to 24 bits are divided by an estimate, a product, a truncation and this."""
    return any(
        instructions[start].startswith("v_rcp_iflag_f32")
        and instructions[place] in islice(dependants(instructions, start), 4)
        for start in range(max(0, place - 50), place)
    )


def arithmetic_faults(instructions: list[str]) -> Iterator[str]:
    suspect = re.compile("|".join([*FORBIDDEN.values(), UNFUSED, *CORRECTIONS]))
    for place, line in enumerate(instructions):
        if not suspect.match(line):
            continue
        for fault, pattern in FORBIDDEN.items():
            if re.match(pattern, line):
                yield f"{fault}: {line}"
        if re.match(UNFUSED, line) and not (
            re.search(EXACT_FACTOR, line) or is_integer_remainder(instructions, place)
        ):
            yield f"an unfused multiply-add: {line}"
        for estimate, recipes in CORRECTIONS.items():
            if line.startswith(estimate) and not is_corrected(instructions, place, recipes):
                yield f"an estimate that is not corrected: {line}"


def kernel_faults(architecture: str, kernel: Function, descriptor: bytes) -> Iterator[str]:
    scratch, settings = struct.unpack_from("<4xI40xI", descriptor)
    for mode, (first_bit, width, wanted) in IEEE_MODES.items():
        # gfx12 has no other mode, and another use for the bit.
        if mode == "IEEE mode" and architecture.startswith("gfx12"):
            continue
        if (found := settings >> first_bit & (1 << width) - 1) != wanted:
            yield f"the {mode} is {found}, not {wanted}"
    if scratch and MAY_USE_SCRATCH not in kernel.name:
        yield f"{scratch} bytes of scratch memory"
    if kernel.vector_registers > MOST_VECTOR_REGISTERS:
        yield f"{kernel.vector_registers} vector registers, over {MOST_VECTOR_REGISTERS}"
    stores = re.findall(r"global_store_(dword(?:x(\d))?|b(\d+))\b", " ".join(kernel.instructions))
    widest = max((int(words or 0) or int(bits or 32) // 32 for _, words, bits in stores), default=0)
    for family, least in LEAST_WIDEST_STORE.items():
        if family in kernel.name and widest < least:
            yield f"its widest store has {widest} words, not {least}"


def print_resources(architecture: str, kernels: list[Function], lists_each: bool) -> None:
    for kernel in kernels if lists_each else []:
        usage = f"{kernel.vector_registers} vector registers, {kernel.shared_bytes} bytes of LDS"
        print(f"{architecture} {kernel.name}: {usage}")
    counts = [kernel.vector_registers for kernel in kernels]
    print(
        f"{architecture}: {len(kernels)} kernels take at most {max(counts)} vector registers"
        f" ({sum(count > 128 for count in counts)} take over 128)"
        f" and {max(kernel.shared_bytes for kernel in kernels)} bytes of LDS"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--objdump", default="llvm-objdump-19")
    parser.add_argument("--each", action="store_true", help="list each kernel's registers and LDS")
    arguments = parser.parse_args()
    kernels: defaultdict[str, list[Function]] = defaultdict(list)
    faults = 0
    for path in arguments.files:
        try:
            listings = [disassemble(code, arguments.objdump) for code in code_objects(path)]
        except (OSError, ValueError, struct.error, subprocess.CalledProcessError) as error:
            parser.error(f"cannot inspect {path}: {error}")
        for architecture, functions in listings:
            for function in functions:
                found = list(arithmetic_faults(function.instructions))
                if function.descriptor:
                    kernels[architecture].append(function)
                    found += kernel_faults(architecture, function, function.descriptor)
                faults += len(found)
                for fault in found:
                    print(f"{architecture} {function.name}: {fault}")
    for architecture, its_kernels in kernels.items():
        print_resources(architecture, its_kernels, arguments.each)
    print(f"{faults} faults in {sum(map(len, kernels.values()))} kernels")
    return 0 if kernels and not faults else 1


if __name__ == "__main__":
    sys.exit(main())

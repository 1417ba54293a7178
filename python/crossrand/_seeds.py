"""NumPy's seeds as the library's 64-bit ones, and the seeds of children."""

import copy
import functools
import itertools
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.random import SeedSequence
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

Entropy = SupportsIndex | Sequence[Any] | NDArray[Any]
Seed = (
    Entropy
    | ISeedSequence
    | np.random.Generator
    | np.random.BitGenerator
    | np.random.RandomState
    | None
)

MOST_MTGP32_CHILDREN = 2**20


class Lineage(NamedTuple):
    """All that decides a `SeedSequence`'s next children, in 32-bit words."""

    entropy: tuple[int, ...]
    key: tuple[int, ...] = ()
    pool_size: int = 4
    children: int = 0

    @staticmethod
    def of(sequence: SeedSequence) -> "Lineage":
        """The inverse of `sequence`."""
        entropy, key = words_of(sequence.entropy), words_of(sequence.spawn_key)
        return Lineage(entropy, key, sequence.pool_size, sequence.n_children_spawned)

    def sequence(self) -> SeedSequence:
        """A new one with these children."""
        return SeedSequence(
            self.entropy,
            spawn_key=self.key,
            pool_size=self.pool_size,
            n_children_spawned=self.children,
        )

    def childless(self) -> "Lineage":
        """As it was before the first child."""
        return self._replace(children=0)


def words_of(entropy: Any) -> tuple[int, ...]:
    """The words that NumPy hashes for an integer, or for sequences of them to any depth."""
    if isinstance(entropy, str):
        entropy = int(entropy, 16 if entropy.startswith("0x") else 10)
    if np.iterable(entropy):
        return tuple(word for item in entropy for word in words_of(item))
    number = int(entropy)
    size = 4 * max(1, (number.bit_length() + 31) // 32)
    return tuple(np.frombuffer(number.to_bytes(size, "little"), "<u4").tolist())


def hashed(sequence: ISeedSequence, attempt: int = 0) -> int:
    """A 64-bit seed."""
    return int(sequence.generate_state(attempt + 1, np.uint64)[attempt])


def start_of(engine: str, seed: Seed) -> tuple[int | tuple[int, ...], SeedSequence]:
    """The library's seed or seed words, and the sequence from which children get their seeds."""
    if isinstance(seed, SeedSequence):
        return hashed(seed), seed
    entropy = _entropy_of(seed)
    try:
        sequence = SeedSequence(entropy)
    except (TypeError, ValueError) as error:
        wanted = "an integer from 0 up, a sequence of them, or NumPy's SeedSequence or generator"
        raise type(error)(f"seed must be {wanted}, not {seed!r}") from None
    if isinstance(entropy, int) and entropy < 2**64:
        return entropy, sequence
    if engine == "pcg64dxsm":  # Its small seeds give NumPy's stream, and so do these.
        return pcg_words(np.random.PCG64DXSM(sequence)), sequence
    return hashed(sequence), sequence


def pcg_words(numpys: np.random.PCG64DXSM) -> tuple[int, ...]:
    """The seed words with which pcg64dxsm goes on as NumPy's does."""
    state = numpys.state["state"]
    both = state["state"] | state["inc"] << 128
    return tuple(both >> shift & 0xFFFFFFFF for shift in range(0, 256, 32))


def next_children(
    engine: str, seed: int, sequence: SeedSequence, count: int
) -> list[tuple[int, SeedSequence]]:
    """The seed and the sequence of each. `sequence` does not count them yet."""
    first = sequence.n_children_spawned
    most = MOST_MTGP32_CHILDREN if engine == "mtgp32" else 2**32 - 1
    if first + count > most:
        raise ValueError(f"one {engine} generator has up to {most} children, not {first + count}")
    children = copy.copy(sequence).spawn(count)
    if engine != "mtgp32":
        return [(hashed(child), child) for child in children]

    lineage = Lineage.of(sequence).childless()
    owners = _owners_of_mtgp32_seeds(lineage, seed)
    for index in range(len(owners) - 1, first):
        _claim(owners, lineage._replace(key=(*lineage.key, index)).sequence(), index)
    return [(_claim(owners, child, index), child) for index, child in enumerate(children, first)]


def _entropy_of(seed: Any) -> Any:
    if seed is None or isinstance(seed, ISeedSequence):
        return hashed(SeedSequence() if seed is None else seed)
    if isinstance(seed, np.random.RandomState):
        return int(seed.randint(2**64, dtype=np.uint64))
    if isinstance(seed, np.random.Generator | np.random.BitGenerator):
        return int(np.random.default_rng(seed).integers(2**64, dtype=np.uint64))
    try:
        return operator.index(seed)
    except TypeError:
        # A sequence keeps what it is given, and the caller may change that.
        return copy.deepcopy(seed) if isinstance(seed, list | np.ndarray) else seed


def _kept_by_mtgp32(seed: int) -> int:
    return (seed ^ seed >> 32) & 0xFFFFFFFF


@functools.lru_cache(maxsize=8)
def _owners_of_mtgp32_seeds(_lineage: Lineage, parent: int) -> dict[int, int]:
    """Which child has each 32-bit seed so far. Any generator of this lineage fills it alike."""
    return {_kept_by_mtgp32(parent): -1}


def _claim(owners: dict[int, int], child: SeedSequence, index: int) -> int:
    """The child's first hash whose stream neither the parent nor an earlier child has."""
    seeds = (hashed(child, attempt) for attempt in itertools.count())
    return next(seed for seed in seeds if owners.setdefault(_kept_by_mtgp32(seed), index) == index)

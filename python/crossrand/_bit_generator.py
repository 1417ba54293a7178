"""crossrand's engines as a source of bits for `numpy.random.Generator`."""

import functools
import hashlib
from collections.abc import Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numpy.random import SeedSequence

from . import _checkpoints, _native
from ._attributes import added_attributes, set_attributes
from ._checks import one_of, whole_number
from ._seeds import Seed, pcg_words
from ._source import DEFAULT_ENGINE, Source

Self = TypeVar("Self", bound="BitGenerator")

OWN_ATTRIBUTES = ("_source", "_words")

JUMP_WORDS = 0x9E3779B97F4A00
"""2**56 over the golden ratio, so that jumps which wrap round a short period still land apart."""


class BitGenerator(np.random.BitGenerator):
    """Gives NumPy's own distributions the bits of an engine, on the CPU.

    Each 64-bit word is two of `Generator.bits`, low half first. So with pcg64dxsm and a seed of
    integers, every draw equals that from `numpy.random.PCG64DXSM`.
    """

    _engine_and_ordering = (DEFAULT_ENGINE, "default")

    def __init__(
        self, engine: str | Seed = None, seed: Seed = None, *, ordering: str | None = None
    ) -> None:
        """The arguments are those of `crossrand.Generator`, or as in NumPy a seed alone.

        `type(bit_generator)(seed)` has the engine and the ordering of `bit_generator`.
        """
        name, its_ordering = self._engine_and_ordering
        if isinstance(engine, str):
            name, its_ordering = engine, "default"
        elif seed is None:
            seed = engine
        elif engine is not None:
            raise TypeError(f"engine must be a string, not {engine!r}")
        given = its_ordering if ordering is None else ordering
        order = one_of(given, _native.Ordering.__members__, "ordering")
        source = Source(name, seed, ordering=order, workers=1)
        if "sobol" in source.engine or source.engine == "mrg31k3p":
            raise ValueError(f"NumPy needs 32 random bits a word, and {source.engine} has fewer")
        if "_engine_and_ordering" in vars(type(self)):  # Not for a user's subclass.
            self.__class__ = _class_of(source.engine, order)
        self._attach(source, source._seed_sequence)

    def _attach(self, source: Source, sequence: SeedSequence) -> None:
        np.random.BitGenerator.__init__(self, sequence)
        self._source = source
        self._words = _native.WordBuffer(source._engine)
        self._words.attach(self.capsule)

    def _relative(self: Self, source: Source, sequence: SeedSequence) -> Self:
        """Without `__init__`, whose arguments are unknown in a subclass."""
        relative = type(self).__new__(type(self))
        relative._attach(source, sequence)
        set_attributes(relative, added_attributes(self, OWN_ATTRIBUTES))
        return relative

    @property
    def state(self) -> Mapping[str, Any]:
        """The engine's checkpoint, and the words that were drawn ahead of it."""
        with self.lock:
            return {
                "bit_generator": "crossrand",
                "state": {"engine": self._source.engine},  # RandomState requires this key.
                "checkpoint": self._source._engine.save(),
                "unread": self._words.unread,
                "spare": self._words.spare,
            }

    @state.setter
    def state(self, value: Mapping[str, Any], /) -> None:
        if not isinstance(value, Mapping) or value.get("bit_generator") != "crossrand":
            raise ValueError("the state is not that of a crossrand.BitGenerator")
        unread = [whole_number(word, "an unread word") for word in value["unread"]]
        spare = None if value["spare"] is None else whole_number(value["spare"], "the spare", 32)
        with self.lock:
            self._source.load(value["checkpoint"])
            self._words.unread, self._words.spare = unread, spare

    def spawn(self: Self, /, n_children: int) -> list[Self]:
        """Independent bit generators of the same engine, with hashed seeds."""
        with self.lock:
            sources = self._source._spawn(cast(SeedSequence, self.seed_seq), n_children)
        return [self._relative(source, source._seed_sequence) for source in sources]

    def jumped(self: Self, jumps: int = 1) -> Self:
        """A bit generator that is further on by 2.2e16 words of 64 bits for each jump.

        pcg64dxsm jumps as NumPy's does, and mtgp32 cannot.
        """
        if self._source.engine == "mtgp32":
            raise TypeError("mtgp32 cannot jump; use spawn")
        is_pcg = self._source.engine == "pcg64dxsm"
        count = whole_number(jumps, "jumps", 128 if is_pcg else 24)
        with self.lock:
            source, unread = self._source.copy(), self._words.unread
        if is_pcg:
            source = _jumped_pcg(source, count, len(unread))
        elif count:
            distance = count * JUMP_WORDS - 2 * len(unread)
            for done in range(0, distance, 2**64 - 4):
                source.discard(min(distance - done, 2**64 - 4), "bits")
        # With this one's sequence, both would spawn the same children.
        digest = hashlib.sha256(source._engine.save()).digest()
        jumped = self._relative(source, SeedSequence(int.from_bytes(digest, "little")))
        if not is_pcg and not count:
            jumped._words.unread = unread
        return jumped

    def __getstate__(self) -> tuple[Any, ...]:
        return self.state, self.seed_seq, added_attributes(self, OWN_ATTRIBUTES)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        position, sequence, *attributes = state
        super().__setstate__((position, sequence))  # type: ignore[misc]  # Not in NumPy's stubs.
        set_attributes(self, dict(*attributes))

    def __reduce__(self) -> Any:
        return _blank, (type(self), self._source.engine), self.__getstate__()


def _jumped_pcg(source: Source, jumps: int, unread: int) -> Source:
    words = _checkpoints.state_words(source._engine.save(), 8)
    both = sum(word << 32 * place for place, word in enumerate(words))
    numpys = np.random.PCG64DXSM(0)
    numpys.state = {**numpys.state, "state": {"state": both % 2**128, "inc": both >> 128}}
    numpys.advance(-unread % 2**128)
    return Source("pcg64dxsm", seed_words=pcg_words(numpys.jumped(jumps)), workers=1)


@functools.cache
def _class_of(engine: str, ordering: str) -> type[BitGenerator]:
    """SciPy and NumPy make another bit generator from the type, so the type tells the engine."""
    if (engine, ordering) == BitGenerator._engine_and_ordering:
        return BitGenerator
    members = {
        "_engine_and_ordering": (engine, ordering),
        "__qualname__": f"BitGenerator:{engine}:{ordering}",
        "__module__": __name__,
        "__doc__": BitGenerator.__doc__,
    }
    return type("BitGenerator", (BitGenerator,), members)


# Pickles name the three functions below, or what they find, so those names cannot change.


def __getattr__(name: str) -> type[BitGenerator]:
    if not name.startswith("BitGenerator:"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _class_of(*name.split(":")[1:])


def _blank(kind: type[BitGenerator], engine: str) -> BitGenerator:
    blank = kind.__new__(kind)
    blank._attach(Source(engine, 0, workers=1), SeedSequence(0))
    return blank


def _unpickle(
    kind: type[BitGenerator], engine: str, seed: Seed, ordering: str, state: Mapping[str, Any]
) -> BitGenerator:
    """For older pickles, which hold no attributes."""
    restored = kind(engine, seed, ordering=ordering)
    restored.state = state
    return restored

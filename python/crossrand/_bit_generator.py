"""crossrand's engines as a source of bits for `numpy.random.Generator`."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from . import _native
from ._checks import whole_number
from ._source import DEFAULT_ENGINE, Seed, Source


class BitGenerator(np.random.BitGenerator):
    """Gives NumPy's own distributions the bits of an engine, on the CPU.

    Each 64-bit word is two of `Generator.bits`, low half first. So with pcg64dxsm and an integer
    seed, every draw equals that from `numpy.random.PCG64DXSM`.
    """

    def __init__(
        self, engine: str = DEFAULT_ENGINE, seed: Seed = None, *, ordering: str = "default"
    ) -> None:
        """The arguments are those of `crossrand.Generator`."""
        source = Source(engine, seed, ordering=ordering, workers=1)
        if "sobol" in source.engine or source.engine == "mrg31k3p":
            raise ValueError(f"NumPy needs 32 random bits a word, and {source.engine} has fewer")
        super().__init__(source._seed_sequence)
        self._source = source
        self._ordering = ordering
        self._words = _native.WordBuffer(source._engine)
        self._words.attach(self.capsule)

    @property
    def state(self) -> Mapping[str, Any]:
        """The engine's checkpoint, and the words that were drawn ahead of it."""
        with self.lock:
            return {
                "bit_generator": "crossrand",
                "checkpoint": self._source.save(),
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

    def spawn(self, /, n_children: int) -> "list[BitGenerator]":
        """Independent bit generators of the same engine, with hashed seeds."""
        sequences = cast(np.random.SeedSequence, self.seed_seq).spawn(n_children)
        engine = self._source.engine
        return [type(self)(engine, seed, ordering=self._ordering) for seed in sequences]

    def __reduce__(self) -> Any:
        return _unpickle, (
            type(self),
            self._source.engine,
            self.seed_seq,
            self._ordering,
            self.state,
        )


def _unpickle(
    kind: type[BitGenerator], engine: str, seed: Seed, ordering: str, state: Mapping[str, Any]
) -> BitGenerator:
    restored = kind(engine, seed, ordering=ordering)
    restored.state = state
    return restored

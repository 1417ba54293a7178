"""A generator's settings and position: seeding, checkpoints, copies and children."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeVar

from numpy.random import SeedSequence

from . import _checkpoints, _native
from ._attributes import added_attributes, set_attributes
from ._checkpoints import Checkpoint, bytes_of
from ._checks import DType, one_of, whole_number
from ._devices import device_label, device_number, stream_handle
from ._distributions import BY_ANY_NAME
from ._files import replace_file
from ._rollback import Result, all_or_nothing
from ._seeds import Lineage, Seed, next_children, start_of

ENGINE_TYPES = _native.engines()
ENGINES: tuple[str, ...] = tuple(ENGINE_TYPES)
"""The name of every engine."""
ENGINE_NAMES = {number: name for name, number in ENGINE_TYPES.items()}
DEFAULT_ENGINE = "philox4x32_10"

Self = TypeVar("Self", bound="Source")

OWN_ATTRIBUTES = (
    *("_name", "_seed", "_seed_sequence", "_dimensions"),
    *("_engine", "_device", "_workers", "_stream"),
)


class Source:
    """What a `Generator` has besides its distributions."""

    _is_keyed = False
    """Whether each of the library's calls starts again, so that a method can make only one."""

    def __init__(
        self,
        engine: str = DEFAULT_ENGINE,
        seed: Seed = None,
        device: object = "cpu",
        *,
        offset: SupportsIndex = 0,
        ordering: str = "default",
        dimensions: SupportsIndex = 1,
        first_dimension: SupportsIndex = 0,
        seed_words: Iterable[SupportsIndex] | None = None,
        workers: SupportsIndex = 0,
        stream: object = None,
    ) -> None:
        """Makes a generator.

        engine: one of `crossrand.ENGINES`.
        seed: an integer under 2**64, as in C++. A larger one, a sequence of integers or a
            SeedSequence is hashed to one. A generator of NumPy's draws one, and so does the
            operating system for None.
        device: "cpu", "gpu" for the current GPU, "gpu:N", or "auto" for a GPU if there is one.
        offset: the engine's words to skip; for Sobol, points.
        ordering: "curand" or "curand_legacy" for cuRAND's streams. rocRAND's are all "default".
            With "point_major", a Sobol draw of size (n, dimensions) has a point in each row.
        dimensions: for Sobol. By default a draw of size (dimensions, n) has one in each row.
        first_dimension: for Sobol, the dimensions to skip. There are 21201 in all.
        seed_words: the 32-bit words of a state, for alfg, gfsr, lfsr113 and pcg64dxsm.
        workers: the most CPU threads or GPU blocks for a draw; 0 is automatic. No value changes.
        stream: the GPU stream for new arrays. An array given as `out` brings its own.
        """
        self._name = one_of(engine, ENGINES, "engine")
        number = device_number(device)
        made = _native.Engine.create(ENGINE_TYPES[self._name], number)

        if seed_words is None:
            start, self._seed_sequence = start_of(self._name, seed)
        elif seed is None:
            start = tuple(whole_number(word, "a seed word", 32) for word in seed_words)
            self._seed_sequence = SeedSequence(start)
        else:
            raise ValueError("give seed or seed_words, not both")
        self._seed = start if isinstance(start, int) else None
        if isinstance(start, int):
            made.set_seed(start)
        else:
            made.set_seed_words(start)

        if (order := one_of(ordering, _native.Ordering.__members__, "ordering")) != "default":
            try:
                made.set_ordering(_native.Ordering[order])
            except ValueError:
                raise ValueError(f"{self._name} has no ordering {order!r}") from None
        self._dimensions = whole_number(dimensions, "dimensions", 32)
        if (first := whole_number(first_dimension, "first_dimension", 32)) or self._dimensions != 1:
            made.set_dimension_range(first, self._dimensions)
        if skipped := whole_number(offset, "offset"):
            made.set_offset(skipped)
        self._adopt(made, number, workers, stream)

    def _adopt(self, made: _native.Engine, device: int, workers: object, stream: object) -> None:
        self._engine = made
        self._device = device
        self._workers = whole_number(workers, "workers", 32)
        self._stream = stream
        made.set_workers(self._workers)
        made.set_stream(stream_handle(stream))

    def _read_settings(self, checkpoint: bytes) -> bool:
        """After the engine has loaded `checkpoint`. Returns whether its lineage is implied."""
        engine, self._seed, self._dimensions = self._engine.settings()
        lineage, is_implied = _checkpoints.lineage_of(checkpoint)
        self._name, self._seed_sequence = ENGINE_NAMES[engine], lineage.sequence()
        return is_implied

    def _all_or_nothing(self, work: Callable[[], Result], work_bytes: float = math.inf) -> Result:
        with self._engine:
            return all_or_nothing(self._engine, self._device, work, work_bytes)

    @property
    def engine(self) -> str:
        """The engine's name."""
        return self._name

    @property
    def seed(self) -> int | None:
        """The integer that repeats this generator's values; None if it began from seed words."""
        return self._seed

    @property
    def device(self) -> str:
        """Either "cpu" or "gpu:N"."""
        return device_label(self._device)

    @property
    def dimensions(self) -> int:
        """Sobol's dimensions, and 1 for the other engines."""
        return self._dimensions

    @property
    def first_dimension(self) -> int:
        """How many of Sobol's dimensions come before those that are drawn."""
        with self._engine:
            return self._engine.first_dimension()

    def discard(self, n: SupportsIndex, distribution: str, dtype: DType = None) -> None:
        """Moves on as drawing n values would, in O(log n) time; mtgp32 takes O(n).

        `distribution` is a method's name, and `dtype` is as for that method.
        Poisson values with an array of rates are "poisson_each". A permutation,
        a shuffle and a row, as Dirichlet's, are one value each. A multivariate
        normal vector is as many values as it is long.

        Example: rng.discard(10**12, "normal", "float32")
        """
        found = BY_ANY_NAME[one_of(distribution, BY_ANY_NAME, "distribution")]
        name = found.dtype(dtype)
        drawn = "float32" if name in found.rounds else name
        with self._engine:
            self._engine.discard(found.native, drawn, whole_number(n, "n"))

    def save(self, path: str | os.PathLike[str] | None = None) -> bytes:
        """Returns a checkpoint, which any device and C++ can load.

        It keeps what `spawn` needs. With a `path` it is also written there, and
        an existing file is replaced only once the new one is whole.

        Example: rng.save("run.checkpoint")
        """
        with self._engine:
            saved, lineage = self._engine.save(), Lineage.of(self._seed_sequence)
            if lineage != _checkpoints.lineage_of(saved)[0]:
                saved = _checkpoints.with_lineage(saved, lineage)
            if path is not None:
                replace_file(path, saved)
        return saved

    def load(self, checkpoint: Checkpoint) -> None:
        """Takes the settings and position of a checkpoint of this engine.

        That is bytes, or the name of a file. Going back to a checkpoint of its
        own does not make it spawn the same children again.

        Example: rng.load(rng.save())
        """
        saved = bytes_of(checkpoint)
        with self._engine:
            self._engine.load(saved)
            seed, sequence, own = self._seed, self._seed_sequence, Lineage.of(self._seed_sequence)
            is_implied = self._read_settings(saved)
            loaded = Lineage.of(self._seed_sequence)
            # Format 1 may have been saved from this very generator, without its lineage.
            is_own = own.childless() == loaded.childless() or (
                is_implied and seed is not None and seed == self._seed
            )
            if is_own and own.children >= loaded.children:
                self._seed_sequence = sequence

    @classmethod
    def restore(
        cls: type[Self],
        checkpoint: Checkpoint,
        device: object = "cpu",
        *,
        workers: SupportsIndex = 0,
        stream: object = None,
    ) -> Self:
        """Makes a generator of whichever engine a checkpoint, or its file, holds.

        Example: crossrand.Generator.restore(rng.save(), "auto")
        """
        saved, number = bytes_of(checkpoint), device_number(device)
        restored = cls.__new__(cls)
        restored._adopt(_native.Engine.restore(saved, number), number, workers, stream)
        restored._read_settings(saved)
        return restored

    def copy(self: Self, device: object = None) -> Self:
        """A generator that goes on as this one would, by default on its device.

        Example: rng.copy("cpu")
        """
        with self._engine:
            number = self._device if device is None else device_number(device)
            if number == self._device:
                twin = self._relative(self._engine.copy(), number)
            else:
                twin = self._relative(_native.Engine.restore(self._engine.save(), number), number)
            twin._seed_sequence = copy.deepcopy(self._seed_sequence)
        return twin

    def spawn(self: Self, n_children: SupportsIndex) -> list[Self]:
        """Independent generators with this one's settings; new ones at each call.

        Their seeds are hashed by `numpy.random.SeedSequence`, since some
        engines' neighbouring seeds are correlated. This generator does not
        move, and its position does not matter.

        Example: rng.spawn(4)
        """
        return self._spawn(self._seed_sequence, n_children)

    def _spawn(self: Self, sequence: SeedSequence, n_children: SupportsIndex) -> list[Self]:
        count = whole_number(n_children, "n_children", 32)
        if self._name.startswith("sobol"):
            raise TypeError(f"{self._name} has one sequence; spawn from scrambled_{self._name}")
        children = []
        with self._engine:
            for seed, its_sequence in next_children(self._name, self._seed or 0, sequence, count):
                children.append(self._reseeded(seed, its_sequence))
            sequence.spawn(count)  # Last, so that a failure skips no child.
        return children

    def _reseeded(self: Self, seed: int, sequence: SeedSequence | None = None) -> Self:
        with self._engine:
            relative = self._relative(self._engine.reseeded(seed), self._device)
        relative._seed, relative._seed_sequence = seed, sequence or SeedSequence(seed)
        return relative

    def _relative(self: Self, made: _native.Engine, device: int) -> Self:
        """It is for the caller to give it a seed sequence."""
        # A limit on threads is no limit on blocks, and a stream belongs to one GPU.
        workers, stream = (self._workers, self._stream) if device == self._device else (0, None)
        relative = type(self).__new__(type(self))
        relative._adopt(made, device, workers, stream)
        relative._name, relative._seed = self._name, self._seed
        relative._dimensions = self._dimensions
        set_attributes(relative, added_attributes(self, OWN_ATTRIBUTES))
        return relative

    def __copy__(self: Self) -> Self:
        return self.copy()

    def __deepcopy__(self: Self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        set_attributes(twin, copy.deepcopy(added_attributes(self, OWN_ATTRIBUTES), memo))
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        with self._engine:
            state = self._engine.save(), self.device, self._workers, self._seed_sequence
        attributes = added_attributes(self, OWN_ATTRIBUTES)
        return (*state, attributes) if attributes else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        saved, device, workers, sequence, *attributes = state
        vars(self).update(vars(self.restore(saved, device, workers=workers)))
        self._seed_sequence = sequence
        set_attributes(self, dict(*attributes))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._name!r}, seed={self._seed}, device={self.device!r})"

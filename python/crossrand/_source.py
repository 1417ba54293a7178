"""A generator's settings and position: seeding, checkpoints, copies and children."""

import copy
import os
import struct
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from . import _native
from ._checks import DType, one_of, whole_number
from ._devices import device_label, device_number, stream_handle
from ._laws import LAWS_BY_METHOD

ENGINE_TYPES = _native.engines()
ENGINES: tuple[str, ...] = tuple(ENGINE_TYPES)
"""The name of every engine."""
ENGINE_NAMES = {number: name for name, number in ENGINE_TYPES.items()}
DEFAULT_ENGINE = "philox4x32_10"

Seed = SupportsIndex | np.random.SeedSequence | None
Checkpoint = bytes | str | os.PathLike[str]
Self = TypeVar("Self", bound="Source")

# The start of a checkpoint, as docs/checkpoints.md gives it: engine, seed, dimensions, seed words.
SETTINGS = struct.Struct("<16xI4xQ8xII")


def seed_and_sequence(seed: Seed) -> tuple[int, np.random.SeedSequence]:
    """The library's 64-bit seed, and the sequence from which children get theirs."""
    if isinstance(seed, np.random.SeedSequence):
        return int(seed.generate_state(1, np.uint64)[0]), seed
    if seed is None:
        seed = seed_and_sequence(np.random.SeedSequence())[0]
    number = whole_number(seed, "seed")
    return number, np.random.SeedSequence(number)


def bytes_of(checkpoint: Checkpoint) -> bytes:
    """The checkpoint itself, or the contents of the file that it names."""
    if isinstance(checkpoint, str | os.PathLike):
        return Path(checkpoint).read_bytes()
    return memoryview(checkpoint).tobytes()


class Source:
    """What a `Generator` has besides its distributions."""

    def __init__(
        self,
        engine: str = DEFAULT_ENGINE,
        seed: Seed = None,
        device: object = "cpu",
        *,
        offset: SupportsIndex = 0,
        ordering: str = "default",
        dimensions: SupportsIndex = 1,
        seed_words: Iterable[SupportsIndex] | None = None,
        workers: SupportsIndex = 0,
        stream: object = None,
    ) -> None:
        """Makes a generator.

        engine: one of `crossrand.ENGINES`.
        seed: an integer under 2**64, as in C++; a SeedSequence, which is hashed to one; or None
            for one from the operating system.
        device: "cpu", "gpu" for the current GPU, "gpu:N", or "auto" for a GPU if there is one.
        offset: the engine's words to skip; for Sobol, points.
        ordering: "curand" or "curand_legacy" for cuRAND's streams. rocRAND's are all "default".
        dimensions: for Sobol. A draw of size (dimensions, n) has a dimension in each row.
        seed_words: the 32-bit words of a state, for alfg, gfsr, lfsr113 and pcg64dxsm.
        workers: the most CPU threads or GPU blocks for a draw; 0 is automatic. No value changes.
        stream: the GPU stream for new arrays. An array given as `out` brings its own.
        """
        self._name = one_of(engine, ENGINES, "engine")
        number = device_number(device)
        made = _native.Engine.create(ENGINE_TYPES[self._name], number)

        self._seed: int | None = None
        if seed_words is None:
            self._seed, self._seed_sequence = seed_and_sequence(seed)
            made.set_seed(self._seed)
        elif seed is None:
            words = [whole_number(word, "a seed word", 32) for word in seed_words]
            made.set_seed_words(words)
            self._seed_sequence = np.random.SeedSequence(words)
        else:
            raise ValueError("give seed or seed_words, not both")

        if (order := one_of(ordering, _native.Ordering.__members__, "ordering")) != "default":
            try:
                made.set_ordering(_native.Ordering[order])
            except ValueError:
                raise ValueError(f"{self._name} has no ordering {order!r}") from None
        self._dimensions = whole_number(dimensions, "dimensions", 32)
        if self._dimensions != 1:
            made.set_dimensions(self._dimensions)
        if skipped := whole_number(offset, "offset"):
            made.set_offset(skipped)
        self._adopt(made, number, workers, stream)

    def _adopt(self, made: _native.Engine, device: int, workers: object, stream: object) -> None:
        self._lock = threading.RLock()
        self._engine = made
        self._device = device
        self._workers = whole_number(workers, "workers", 32)
        self._stream = stream
        made.set_workers(self._workers)
        made.set_stream(stream_handle(stream))

    def _read_settings(self, checkpoint: bytes) -> None:
        engine, seed, self._dimensions, count = SETTINGS.unpack_from(checkpoint)
        words = struct.unpack_from(f"<{count}I", checkpoint, SETTINGS.size)
        self._name = ENGINE_NAMES[engine]
        self._seed = None if words else seed
        self._seed_sequence = np.random.SeedSequence(words or seed)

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

    def discard(self, n: SupportsIndex, distribution: str, dtype: DType = None) -> None:
        """Moves on as drawing n values would, in O(log n) time; mtgp32 takes O(n).

        `distribution` is a method's name, and `dtype` is as for that method. Poisson values with
        an array of rates are "poisson_each". A whole permutation or shuffle is one value.
        """
        law = LAWS_BY_METHOD[one_of(distribution, LAWS_BY_METHOD, "distribution")]
        with self._lock:
            self._engine.discard(law.native, law.dtype(dtype), whole_number(n, "n"))

    def save(self, path: str | os.PathLike[str] | None = None) -> bytes:
        """Returns a checkpoint, which any device and C++ can load, and writes it to any `path`.

        An existing file is replaced only once the new one is whole.
        """
        with self._lock:
            if path is not None:
                if b"\0" in (encoded := os.fsencode(path)):
                    raise ValueError("the path has a null character")
                self._engine.save_file(encoded)
            return self._engine.save()

    def load(self, checkpoint: Checkpoint) -> None:
        """Takes the settings and position of a checkpoint of this engine, or of a file of one."""
        saved = bytes_of(checkpoint)
        with self._lock:
            self._engine.load(saved)
            seed, sequence = self._seed, self._seed_sequence
            self._read_settings(saved)
            if seed is not None and seed == self._seed:
                self._seed_sequence = sequence  # So that no child is spawned twice.

    @classmethod
    def restore(
        cls: type[Self],
        checkpoint: Checkpoint,
        device: object = "cpu",
        *,
        workers: SupportsIndex = 0,
        stream: object = None,
    ) -> Self:
        """Makes a generator of whichever engine a checkpoint, or a file of one, holds."""
        saved, number = bytes_of(checkpoint), device_number(device)
        restored = cls.__new__(cls)
        restored._adopt(_native.Engine.restore(saved, number), number, workers, stream)
        restored._read_settings(saved)
        return restored

    def copy(self: Self, device: object = None) -> Self:
        """A generator that goes on as this one would, by default on the same device."""
        number = self._device if device is None else device_number(device)
        # A limit on threads is no limit on blocks, and a stream belongs to one GPU.
        workers, stream = (self._workers, self._stream) if number == self._device else (0, None)
        with self._lock:
            twin = self.restore(self.save(), device_label(number), workers=workers, stream=stream)
            twin._seed_sequence = copy.deepcopy(self._seed_sequence)
        return twin

    def spawn(self: Self, n_children: SupportsIndex) -> list[Self]:
        """Independent generators with this one's settings, and new ones at each call.

        Their seeds are hashed by `numpy.random.SeedSequence`, since some engines' neighbouring
        seeds are correlated. This generator does not move, and its position does not matter.
        """
        count = whole_number(n_children, "n_children", 32)
        if self._name.startswith("sobol"):
            raise TypeError(f"{self._name} has one sequence; spawn from scrambled_{self._name}")
        with self._lock:
            saved, sequences = self.save(), self._seed_sequence.spawn(count)
        children = []
        for sequence in sequences:
            child = self.restore(saved, self.device, workers=self._workers, stream=self._stream)
            child._seed, child._seed_sequence = seed_and_sequence(sequence)
            child._engine.set_seed(child._seed)
            children.append(child)
        return children

    def __copy__(self: Self) -> Self:
        return self.copy()

    def __deepcopy__(self: Self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            return self.save(), self.device, self._workers, self._seed_sequence

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        saved, device, workers, sequence = state
        vars(self).update(vars(self.restore(saved, device, workers=workers)))
        self._seed_sequence = sequence

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._name!r}, seed={self._seed}, device={self.device!r})"

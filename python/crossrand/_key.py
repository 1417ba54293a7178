"""Keys: immutable names of streams, from which any part of an array can be drawn alone."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from . import _native
from ._arrays import is_on_gpu, view_of
from ._checks import ShapeError, shape_of, whole_number
from ._devices import device_number, stream_handle
from ._distributions import DISTRIBUTIONS
from ._drawing import Values, draw
from ._items import range_length
from ._keyed import KeyedGenerator, keyed_generator
from ._parts import Slices, slices_of
from ._source import Source

Words = tuple[int, int, int, int]
"""A key's 128 bits, lowest first. PyTorch's operators take no unsigned integer of 64 bits."""

LOW_WORD = 2**32 - 1


def folded_words(words: Words, path: tuple[Any, ...]) -> Words:
    """See `Key.fold`."""
    for step in path:
        if isinstance(step, str | bytes):
            words = _native.fold_text(words, step.encode() if isinstance(step, str) else step)
            continue
        try:
            number = operator.index(step)
        except TypeError:
            raise TypeError(f"a key folds integers and strings, not {step!r}") from None
        if not -(2**63) <= number < 2**64:
            raise ValueError(f"a key folds integers from -2**63 to 2**64 - 1, not {number}")
        words = _native.fold(words, number % 2**64)
    return words


def split_words(words: Words, count: int) -> tuple[Words, ...]:
    """See `Key.split`."""
    return tuple(_native.split(words, index) for index in range(count))


class Key:
    """The name of a stream. It never changes, so the same call always gives the same values.

    It has the distributions of `Generator`, each of which also takes:

    part: an index of integers and slices, such as `np.s_[:, 96:192]`. The result equals that part
        of the array of shape `size`, and only it is drawn. `out` and arrays of parameters then
        have the part's shape.
    device: where to draw; by default the device of `out`, or else the CPU.
    stream, workers: as for `Generator`.

    Two draws from one key use the same words, so fold a name of its own for each.
    The methods' examples follow `key = crossrand.Key(77)`.
    """

    __slots__ = ("_words",)

    def __init__(self, seed: SupportsIndex, subsequence: SupportsIndex = 0) -> None:
        """The key whose stream is that of philox4x32_10 with this seed and subsequence."""
        low, high = whole_number(seed, "seed"), whole_number(subsequence, "subsequence")
        self._words: Words = low & LOW_WORD, low >> 32, high & LOW_WORD, high >> 32

    @property
    def seed(self) -> int:
        """With `subsequence`, all that the key is. Folding changes both."""
        return self._words[1] << 32 | self._words[0]

    @property
    def subsequence(self) -> int:
        """See `seed`."""
        return self._words[3] << 32 | self._words[2]

    def fold(self, *path: SupportsIndex | str | bytes) -> Key:
        """The key at the end of a path of integers and strings.

        Different paths give independent streams, and `fold(a, b)` is
        `fold(a).fold(b)`. Integers count modulo 2**64, as in C++.

        Example: key.fold("layer", 3)
        """
        return key_of(folded_words(self._words, path))

    def split(self, n: SupportsIndex = 2) -> list[Key]:
        """Independent keys, none of which `fold` gives. More of them start alike.

        Example: key.split(4)
        """
        return [key_of(words) for words in split_words(self._words, whole_number(n, "n", 32))]

    def __eq__(self, other: object) -> bool:
        return self._words == other._words if isinstance(other, Key) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._words)

    def __reduce__(self) -> tuple[Any, ...]:
        return Key, (self.seed, self.subsequence)

    def __repr__(self) -> str:
        return f"Key({self.seed}, {self.subsequence})" if self.subsequence else f"Key({self.seed})"

    if TYPE_CHECKING:  # The loop below adds the distributions.

        def __getattr__(self, distribution: str) -> Callable[..., Values]: ...


Key.__module__ = "crossrand"  # For pickles, which must outlast this file's name.


def key_of(words: Words) -> Key:
    """The key with these words."""
    key = Key(0)
    key._words = words
    return key


def _aim_at_part(name: str, arguments: dict[str, Any], part: Any, size: Any) -> Slices:
    """Puts the part's size in the place of the whole array's."""
    if name == "permutation":
        if np.iterable(arguments["x"]):
            raise TypeError("a part of a permutation needs an integer x; index the array with it")
        size = range_length(arguments["x"], "x")
    elif "size" not in arguments and name != "categorical":
        raise TypeError(f"{name} cannot be drawn in parts")
    elif name == "choice" and not arguments["replace"] and arguments["p"] is not None:
        raise TypeError("a weighted choice without replacement cannot be drawn in parts")
    if size is None:
        raise TypeError("part needs size, which is the shape of the whole array")
    slices, shape = slices_of(part, shape_of(size))
    if name != "categorical":
        arguments["size"] = shape or None
        return slices
    entries = arguments["logits"] if arguments["weights"] is None else arguments["weights"]
    rows = view_of(entries).shape if is_on_gpu(entries) else np.shape(entries)
    if entries is not None and tuple(rows[:-1]) != shape:
        raise ValueError(f"the part has shape {shape}, and the rows have shape {tuple(rows[:-1])}")
    return slices


def _keyed_method(name: str, method: Callable[..., Values]) -> Callable[..., Values]:
    """A generator's method as a key's."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    defaults = {"part": None, "device": None, "stream": None, "workers": 0}
    if name == "categorical":
        defaults = {"size": None, **defaults}
    plain = inspect.signature(method)
    added = [inspect.Parameter(each, keyword, default=value) for each, value in defaults.items()]
    signature = plain.replace(parameters=[*plain.parameters.values(), *added])

    def keyed(*given: Any, **named: Any) -> Values:
        bound = signature.bind(*given, **named)
        bound.apply_defaults()
        arguments = bound.arguments
        size, out = arguments.get("size"), arguments.get("out")
        *_, part, device, stream, workers = map(arguments.pop, defaults)
        key = arguments.pop("self")
        slices = [] if part is None else _aim_at_part(name, arguments, part, size)

        target = arguments["x"] if name == "shuffle" else out
        view = view_of(target) if is_on_gpu(target) else None
        if device is not None:
            number = device_number(device)
        else:
            number = _native.HOST if view is None else view.device
        source = keyed_generator(number, stream_handle(stream) if view is None else view.stream)
        with source._engine:
            source._stream = stream
            source._engine.set_workers(whole_number(workers, "workers", 32))
            source._engine.set_key(key._words, slices)
            if name == "permutation" and slices:
                order = DISTRIBUTIONS[name]
                return draw(source, order, (), arguments["size"], arguments["dtype"], out)
            try:
                return method(source, **arguments)
            except ShapeError as error:
                if slices:
                    advice = "with part, out and arrays of parameters must have the part's shape"
                    raise ValueError(f"{advice}: {error}") from None
                raise

    keyed.__name__, keyed.__qualname__ = name, f"Key.{name}"
    keyed.__doc__ = (inspect.getdoc(method) or "").replace("rng.", "key.")
    keyed.__signature__ = signature  # type: ignore[attr-defined]
    return keyed


for _name, _method in inspect.getmembers(KeyedGenerator, inspect.isfunction):
    if not _name.startswith("_") and not hasattr(Source, _name):
        setattr(Key, _name, _keyed_method(_name, _method))

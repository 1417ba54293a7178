"""Putting an engine back when a call of several steps fails or is interrupted."""

from collections.abc import Callable
from typing import TypeVar

from . import _native

Result = TypeVar("Result")

LARGE_STATES = frozenset(
    _native.engines()[name] for name in ("xorwow", "mrg31k3p", "mrg32k3a", "lfsr113", "mtgp32")
)
LARGE_STATE_BYTES = 1 << 21


def all_or_nothing(
    engine: _native.Engine, device: int, work: Callable[[], Result], work_bytes: float
) -> Result:
    """Returns `work()`, or else raises with the engine where it was. Hold the engine's lock.

    It takes a function, since Ctrl-C can strike a context manager between block and handler.
    `work_bytes` is for work that only a lack of memory or Ctrl-C can stop half way. Where that is
    less than the engine's state, keeping the state would be the larger and longer step.
    """
    if work_bytes < LARGE_STATE_BYTES and engine.settings()[0] in LARGE_STATES:
        return work()
    if device == _native.HOST:
        return engine.all_or_nothing(work)  # type: ignore[no-any-return]  # Stubs lack generics.
    saved = engine.save()  # The library cannot undo work on a GPU.
    try:
        return work()
    except BaseException:
        engine.load(saved)
        raise

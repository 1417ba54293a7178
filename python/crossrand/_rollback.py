"""Putting an engine back when a call of several steps fails or is interrupted."""

import math
from collections.abc import Callable
from typing import TypeVar

from . import _native

Result = TypeVar("Result")

CHEAP_STATE_BYTES = 16384


class Rollback:
    """It takes a function, since Ctrl-C can strike a context manager between block and handler."""

    def __init__(self, engine: _native.Engine) -> None:
        self._engine = engine
        self._least_bytes = 0

    def run(self, work: Callable[[], Result], work_bytes: float = math.inf) -> Result:
        """Returns `work()`, or else raises with the engine where it was. Hold the engine's lock.

        `work_bytes` is for work that only a lack of memory or Ctrl-C can stop half way. Where that
        is less than a state of many lanes, saving the state would be the larger and longer step.
        """
        if work_bytes < self._least_bytes:
            return work()
        saved = self._engine.save()
        self._least_bytes = len(saved) if len(saved) > CHEAP_STATE_BYTES else 0
        try:
            return work()
        except BaseException:
            self._engine.load(saved)
            raise

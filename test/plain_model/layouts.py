"""streams.md, "Groups and layouts": which of an engine's words make each group.

`groups(count, k, turn)` gives the first `count` groups as k rows. `turn` is the c of curand_philox.
"""

import numpy as np


class Linear:
    def __init__(self, engine):
        self._engine, self._batches = engine, [next(engine)]
        self.word_bits = 8 * self._batches[0].itemsize

    def groups(self, count, k, turn):
        while len(self._batches) * self._batches[0].nbytes < 4 * count * k:
            self._batches.append(next(self._engine))
        return np.concatenate(self._batches).view(np.uint32)[: count * k].reshape(count, k).T


class Lanes:
    word_bits = 32

    def __init__(self, engine):
        self._engine, self._rows = engine, [next(engine)]
        self.lanes = len(self._rows[0])

    def groups(self, count, k, turn):
        lane, position = self._locate(np.arange(count), np.arange(k)[:, None], k, turn)
        last = position.max()
        while len(self._rows) <= last:
            self._rows.append(next(self._engine))
        return np.array(self._rows)[position, lane]

    def _locate(self, g, word, k, turn):
        return g % self.lanes, g // self.lanes * k + word


class LanesInTurns(Lanes):
    def _locate(self, g, word, k, turn):
        earlier_groups = g // turn // self.lanes * turn + g % turn
        return g // turn % self.lanes, earlier_groups * k + word


class Tiles(Lanes):
    def _locate(self, g, word, k, turn):
        batch = g // 256 // self.lanes * k + word
        return g // 256 % self.lanes, batch * 256 + g % 256

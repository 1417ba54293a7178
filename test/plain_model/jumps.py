"""The first states of many subsequences, for a step that is linear. A state is a column."""

import numpy as np


def lanes_over_bits(step, state, log2_distance, lanes):
    """For a step that is made of shifts, masks and xors."""
    bits = [divmod(i, 32) for i in range(32 * len(state))]
    identity = np.zeros((len(state), len(bits)), np.uint32)
    for i, (word, bit) in enumerate(bits):
        identity[word, i] = 1 << bit

    def multiply(matrix, states):
        product = np.zeros_like(states)
        for i, (word, bit) in enumerate(bits):
            product ^= matrix[:, [i]] * (states[word] >> bit & 1)
        return product

    return _lanes(multiply, step(identity), np.array(state, np.uint32), log2_distance, lanes)


def lanes_modulo(m, step, state, log2_distance, lanes):
    def multiply(matrix, states):
        return sum(matrix[:, [i]] * row % m for i, row in enumerate(states)) % m

    identity = np.identity(len(state), np.uint64)
    return _lanes(multiply, step(identity), np.array(state, np.uint64), log2_distance, lanes)


def _lanes(multiply, jump, state, log2_distance, lanes):
    for _ in range(log2_distance):
        jump = multiply(jump, jump)
    states = state[:, None]
    while states.shape[1] < lanes:
        states = np.hstack([states, multiply(jump, states)])
        jump = multiply(jump, jump)
    return states[:, :lanes]

"""A race to 30 that raises an exception after `crack` steps of 1, which random play misses."""

import counterplay as cp


class Brittle(cp.Game):
    def __init__(self, crack: int = 0):
        self.crack = crack

    def start(self):
        return 0, 0

    def status(self, state):
        total, ply = state
        return cp.Status.won(1 - ply % 2) if total >= 30 else cp.Status.turn(ply % 2)

    def moves(self, state):
        return [1, 2, 3]

    def play(self, state, step):
        total, ply = state[0] + step, state[1] + 1
        if total == ply == self.crack:
            raise KeyError("cracked")
        return total, ply

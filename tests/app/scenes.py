"""Small scenes whose solutions are known, and a way to hold a solve in mid-air."""

import threading

from svmstudio.kernels import Linear
from svmstudio.machines import Model
from svmstudio.scene import Bounds, Scene, View

ROOM = View(Bounds(-4, 4, -3, 3))


def scene_of(negative, positive, **model):
    classes = [0] * len(negative) + [1] * len(positive)
    return Scene([*negative, *positive], classes, Model(**{"kernel": Linear(), "C": 10.0} | model), ROOM)


def gap(**model):
    """Points 0 and 2 hold the boundary x₁ = 0, with α = ½ and a margin of 1."""
    return scene_of([(-1, 0), (-2, 1)], [(1, 0), (3, -1)], **model)


class Gate:
    """Stands in front of `function`, and keeps each call waiting, though cancellable, until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self.entered, self.cancelled, self._open = threading.Event(), threading.Event(), threading.Event()
        self.threads = set()
        function = getattr(owner, name)

        def gated(*arguments):
            self.threads.add(threading.current_thread())
            self.entered.set()
            try:
                while not self._open.wait(0.002):
                    arguments[-1](0.25)
            except Exception:
                self.cancelled.set()
                raise
            return function(*arguments)

        monkeypatch.setattr(owner, name, gated)

    def open(self):
        self._open.set()

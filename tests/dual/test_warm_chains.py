"""Warm starts hand on one cache of rows and change it in place. No order of use may show in an answer."""

import copy
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import svmstudio
from svmstudio.dual import rows
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate
from tests.machines.judge import judge_answer

MACHINES = [
    {"machine": "c", "C": 3.0, "offset": True, "loss": "hinge"},
    {"machine": "c", "C": 3.0, "offset": False, "loss": "squared-hinge"},
    {"machine": "nu", "nu": 0.5},
    {"machine": "one-class", "nu": 0.3},
    {"machine": "svr", "C": 3.0, "offset": True, "epsilon": 0.2},
]
KERNELS = ["rbf", "rbf(gamma=100)", "laplacian"]


def edited(random, X, y, settings):
    """A drag, a spray, an eraser's stroke, a flip, or a step of a slider."""
    X, y, some = X.copy(), y.copy(), random.choice(len(X), random.choice([1, 1, 5, 40]), replace=False)
    match random.integers(7):
        case 0 | 1:
            X[some] += 0.1 * random.normal(size=2)
        case 2:
            X, y = np.vstack([X, X[some] + random.choice([0, 0.05])]), np.append(y, y[some])
        case 3:
            X, y = np.delete(X, some, axis=0), np.delete(y, some)
        case 4:
            y[some] = 1 - y[some]
        case 5:
            name = "C" if "C" in settings else "nu"
            settings = settings | {name: settings[name] * random.choice([0.9, 1.05])}
        case _:
            settings = settings | {"kernel": str(random.choice(KERNELS))}
    return X, y, settings


def judged_fit(X, y, settings, start=None):
    result = svmstudio.fit(X, y, start=start, **settings)
    judge_answer(result, X, y, settings)
    return X, y, settings, result


def first_fit(seed, size=260):
    X, y = generate(Recipe("moons", size, noise=0.4, seed=seed))
    settings = MACHINES[seed % len(MACHINES)] | {"kernel": KERNELS[seed % len(KERNELS)], "standardize": False}
    return judged_fit(2 * X, y, settings)


@pytest.mark.parametrize("seed", range(10))
def test_any_earlier_result_is_a_sound_start(seed, monkeypatch):
    if seed >= len(MACHINES):  # A cache this small must evict rows.
        monkeypatch.setattr(rows, "MOST_VALUES", 40_000)
    random, states = np.random.default_rng(seed), [first_fit(seed)]
    for _ in range(14):
        *problem, start = states[-1 if random.random() < 0.6 else random.integers(len(states))]
        states.append(judged_fit(*edited(random, *problem), start))


def test_threads_may_share_a_start():
    *problem, start = first_fit(0)
    problems = [edited(np.random.default_rng(seed), *problem) for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(lambda each: judged_fit(*each, start), problems))) == len(problems)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda result: pickle.loads(pickle.dumps(result))])
def test_a_copy_of_a_result_is_a_sound_start(duplicate):
    X, y, settings, start = first_fit(0)
    X[start.support[0]] += 0.1
    assert judged_fit(X, y, settings, duplicate(start))[-1].method.startswith("warm start")


def test_a_cache_that_misses_a_move_still_gives_no_wrong_answer(monkeypatch):
    X, y, settings, result = first_fit(0)
    monkeypatch.setattr(rows.Rows, "_mend", lambda *_: None)
    for index in result.support[~result.outliers[result.support]][:5]:
        X[index] += 0.03
        result = judged_fit(X, y, settings, result)[-1]


def test_results_that_are_kept_share_one_allowance_for_their_caches(monkeypatch):
    monkeypatch.setattr(rows, "LARGE", 10_000)
    monkeypatch.setattr(rows, "MOST_VALUES", 150_000)
    X, y = generate(Recipe("moons", 700, noise=0.1))
    tracemalloc.start()
    try:
        kept, held = [], []
        for cost in range(1, 7):
            kept.append(svmstudio.fit(X, y, kernel="rbf(gamma=10)", C=cost))
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[-1] < 2.5 * held[0]

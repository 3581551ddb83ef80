"""Puts seeded problems of every kind to `fit`, cold and then warm, and counts how the judge finds them."""

import argparse
import traceback
from collections import Counter
from multiprocessing import Pool

import numpy as np

import svmstudio
from tests.machines.judge import KERNELS, judge_answer, judge_refusal

FITS_PER_SEED = 4
NARROW_EVERY = 25
"""One seed in so many is a drag with a narrow kernel, in which every fit starts from the one before it."""
EVERYDAY_UNITS = [
    (5.8, 0.8),
    (1.2, 0.7),
    (40, 10),
    (7e4, 3e4),
    (2005, 12),
    (170, 9),
    (738000, 90),
    (0.02, 0.004),
]
"""The means and deviations of petal lengths, ages, salaries, years, heights, dates and doses."""


def random_data(random, size=None):
    size = size or random.choice(
        [random.integers(2, 13), random.integers(13, 101), random.integers(101, 240)], p=[0.3, 0.4, 0.3]
    )
    X = random.normal(size=(size, 2))
    score = [X[:, 0] + X[:, 1] / 3, X[:, 0] * X[:, 1], (X**2).sum(axis=1) - 1.4][random.integers(3)]
    score += random.choice([0, 0.3, 1]) * random.normal(size=size)
    labels = np.digitize(score, [[0], [0], [0], [0.8], [-0.4, 0.4]][random.integers(5)])
    labels[:2] = 0, 1
    match random.integers(8):
        case 0 | 1:  # Ties, and repeats with either label.
            X = np.round(X * random.choice([1, 2, 10])) / 2
        case 2:
            X[random.integers(size, size=size // 3)] = X[random.integers(size, size=size // 3)]
        case 3:  # On a line, or nearly repeated.
            X = X[:, [0, 0]] if random.random() < 0.5 else X[np.arange(size) // 2] + 1e-7 * X
    match random.integers(10):
        case 0 | 1 | 2 | 3:
            mean, deviation = np.array(EVERYDAY_UNITS)[random.integers(len(EVERYDAY_UNITS), size=2)].T
            X = mean + deviation * X
        case 4:
            X = X * 10.0 ** random.integers(-9, 10, size=random.integers(1, 3))
        case 5 if random.random() < 0.3:
            X[random.integers(size), random.integers(2)] = random.choice([-1e308, 1e150, 1e20, 1e4, 1e-300])
    return X, labels


def random_cost(random):
    extreme = random.choice([1e-300, 1e-12, 1e-6, 1e7, 1e9, 1e15, 1e300])
    return float(extreme if random.random() < 0.1 else random.choice([1e-3, 0.1, 1, 1, 10, 1e3, 1e5]))


def random_settings(random):
    machine = str(random.choice(["c", "c", "nu", "one-class", "svr"]))
    settings = {"machine": machine, "kernel": str(random.choice([*KERNELS, "linear", "rbf", "poly"]))}
    settings["standardize"] = random.random() < 0.15
    if machine in ("nu", "one-class"):
        return settings | {"nu": float(random.choice([0.01, 0.1, 0.25, 0.5, 0.5, 0.6, 1, random.random()]))}
    settings |= {"C": random_cost(random), "offset": random.random() < 0.8}
    if machine == "svr":
        return settings | {"epsilon": float(random.choice([0, 0.01, 0.1, 0.1, 0.5, 30]))}
    if random.random() < 0.15:
        return settings | {"C": np.inf}
    weights = [None, None, None, "balanced", {0: 5.0}, {1: random_cost(random)}][random.integers(6)]
    return settings | {
        "loss": str(random.choice(["hinge", "hinge", "squared-hinge"])),
        "class_weight": weights,
    }


def edited(random, X, labels, settings):
    """One thing that a user might do. The first two points stay, so that two classes do."""
    X, labels, index = X.copy(), labels.copy(), random.integers(len(X))
    step = random.normal(size=2) * np.median(np.abs(X / 4 - X[0] / 4), axis=0).clip(max=1e290) * 4
    match random.integers(7):
        case 0 | 1:
            X[index] += step * random.choice([0.02, 1])
        case 2 if index > 1:
            labels[index] = 1 - min(labels[index], 1)
        case 3 if index > 1:
            X, labels = np.delete(X, index, axis=0), np.delete(labels, index)
        case 4:
            X, labels = np.vstack([X, X[index]]), np.append(labels, random.integers(2))
        case 5:
            name = "C" if "C" in settings else "nu"
            settings = settings | {name: settings[name] * random.choice([0.1, 0.9])}
        case _:
            settings = settings | {"kernel": random_settings(random)["kernel"]}
    return X, labels, settings


def check_advice(refusal, X, labels, settings):
    """Whatever a refusal advises must give an answer."""
    if advice := getattr(refusal, "advice", None):
        svmstudio.Scene(X, labels, advice.model, class_names=("a", "b", "c")).solve()
    for nu in getattr(refusal, "workable", None) or ():
        svmstudio.fit(X, labels, **settings | {"nu": nu})


def verdict(X, labels, settings, start):
    """One of right, refused, wrong and crashed, with the result and the details."""
    result = None
    try:
        try:
            result = svmstudio.fit(X, labels, start=start, **settings)
        except svmstudio.NoSolution as refusal:
            with np.errstate(all="ignore"):
                judge_refusal(refusal, X, labels, settings)
            check_advice(refusal, X, labels, settings)
            return (
                "refused",
                None,
                type(refusal).__name__ + ("" if getattr(refusal, "advice", None) else " without advice"),
            )
        with np.errstate(all="ignore"):
            judge_answer(result, X, labels, settings)
    except (AssertionError, svmstudio.Refusal) as fault:
        return "wrong", result, str(fault)
    except Exception:
        return "crashed", result, traceback.format_exc()
    return "right", result, result.method.split(",")[0].split(" of ")[0].split(" for ")[0]


def narrow_drag(random, settings):
    """A support vector, most likely, is dragged among hundreds of free ones."""
    X, labels = random_data(random, random.integers(240, 420))
    X = X * random.choice([0.3, 1])
    kernel = str(random.choice(["rbf(gamma=100)"] * 3 + ["rbf", "laplacian"]))
    settings, index = settings | {"kernel": kernel}, random.integers(len(X))
    yield X, labels, settings
    for _ in range(FITS_PER_SEED - 2):
        X = X.copy()
        X[index] += 0.05 * random.normal(size=2)
        yield X, labels, settings
    yield edited(random, X, labels, settings)


def problems(seed):
    random = np.random.default_rng(seed)
    problem = (*random_data(random), random_settings(random))
    if seed % NARROW_EVERY == NARROW_EVERY - 1:
        yield from narrow_drag(random, problem[2])
        return
    for _ in range(FITS_PER_SEED):
        yield problem
        problem = edited(random, *problem)


def verdicts(seed):
    """Every other fit starts from the one before it."""
    found, result = [], None
    for step, (X, labels, settings) in enumerate(problems(seed)):
        warm = step % 2 or seed % NARROW_EVERY == NARROW_EVERY - 1
        outcome, result, detail = verdict(X, labels, settings, result if warm else None)
        found.append((outcome, detail, f"seed {seed}, step {step}, {len(X)} points, {settings}"))
    return found


def main():
    parser = argparse.ArgumentParser("python -m tests.machines.survey", description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=2)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.cases // FITS_PER_SEED)
    counts = Counter()
    with Pool(arguments.processes) as pool:
        for found in pool.imap_unordered(verdicts, seeds, 8):
            for outcome, detail, case in found:
                counts[outcome, detail if outcome in ("right", "refused") else ""] += 1
                if outcome in ("wrong", "crashed"):
                    print(f"{outcome}: {case}: {detail}", flush=True)
    for outcome in ("right", "refused", "wrong", "crashed"):
        parts = {detail: count for (kind, detail), count in counts.most_common() if kind == outcome}
        print(outcome, sum(parts.values()), {detail: count for detail, count in parts.items() if detail})
    return int(any(outcome in ("wrong", "crashed") for outcome, _ in counts))


if __name__ == "__main__":
    raise SystemExit(main())

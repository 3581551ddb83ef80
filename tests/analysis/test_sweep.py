import numpy as np
import pytest

from svmstudio.analysis.parameters import Sweep, scene_with
from svmstudio.common.errors import Refusal
from svmstudio.kernels import parse_kernel
from svmstudio.machines import COST, Model
from svmstudio.scene import Scene


def test_values_run_from_end_to_end_and_their_labels_are_exact():
    random = np.random.default_rng(0)
    for _ in range(50):
        first = 10 ** random.uniform(-4, 4)
        first, last = (float(f"{end:.9g}") for end in (first, first * 10 ** (random.normal() ** 3 + 1e-4)))
        sweep = Sweep(COST, first, last, int(random.integers(2, 301)))
        values = sweep.values
        assert (values[0], values[-1], len(set(values))) == (first, last, sweep.frames)
        assert values == pytest.approx(np.geomspace(first, last, sweep.frames), rel=6e-3)
        assert [float(sweep.label(value)[4:].replace("−", "-")) for value in values] == values


@pytest.mark.parametrize(
    ("text", "model", "changed"),
    [
        ("c = 4:2", Model(hard_margin=True), Model(C=2)),
        ("γ=1..3", Model(), Model(parse_kernel("rbf(gamma=3)"))),
        ("nu=0.1:0.7", Model(machine="nu"), Model(machine="nu", nu=0.7)),
        ("epsilon", Model(machine="svr"), Model(machine="svr", epsilon=1)),
    ],
)
def test_any_parameter_of_the_model_is_swept(text, model, changed):
    sweep = Sweep.read(text, model)
    assert scene_with(Scene(model=model), sweep.parameter, sweep.values[-1]).model == changed


def test_a_whole_parameter_takes_each_value_once():
    assert Sweep.read("degree=4:1", Model(parse_kernel("poly"))).values == [4, 3, 2, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nu=0.1:0.5", "has C, gamma"),
        ("C=1", "two ends"),
        ("C=1:2:3", "two ends"),
        ("C=0:1", "greater than 0"),
        ("C=1:inf", "finite"),
        ("C=2:2", "different ends"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        Sweep.read(text, Model())

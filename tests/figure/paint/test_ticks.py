import numpy as np
import pytest

from svmstudio.figure.paint.ticks import LONGEST_LABEL, ticks_between


@pytest.mark.parametrize(
    ("low", "high", "labels", "note"),
    [
        (-1.1, 1.1, ["−1", "0", "1"], ""),
        (0.05, 0.35, ["0.1", "0.2", "0.3"], ""),
        (5e-9, 3.5e-8, ["1", "2", "3"], "  (×10⁻⁸)"),
        (1e9 - 1.5, 1e9 + 1.5, ["−1", "0", "1"], " − 1000000000"),
    ],
)
def test_labels_and_note_together_give_the_value(low, high, labels, note):
    ticks = ticks_between(low, high, (high - low) / 4)
    assert (ticks.labels, ticks.note) == (labels, note)


def test_labels_are_short_and_distinct_at_any_zoom():
    random = np.random.default_rng(0)
    for _ in range(300):
        low = random.normal() * 10 ** random.uniform(-30, 30)
        width = abs(low) * 10 ** random.uniform(-11, 2)
        ticks = ticks_between(low, low + width, width / 12)
        assert len(set(ticks.labels)) == len(ticks.values) >= 4
        assert max(map(len, ticks.labels)) <= len(LONGEST_LABEL)

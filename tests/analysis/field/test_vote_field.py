import numpy as np
import pytest
from matplotlib.path import Path
from scipy.spatial import KDTree

from svmstudio.analysis.field.sampling import SMOOTH_CELL
from svmstudio.analysis.field.vote import sample_vote
from svmstudio.kernels import parse_kernel
from svmstudio.scene import Bounds
from tests.scene.samples import ring

VIEW, SIZE, PIXEL = Bounds(-4, 4, -3, 3), (640, 480), 1 / 80


@pytest.fixture(scope="module", params=[(3, "rbf"), (8, "linear"), (5, "laplacian")], ids=str)
def sampled(request):
    classes, kernel = request.param
    vote = ring(classes, 12 * classes, kernel=parse_kernel(kernel)).solve()
    return vote, sample_vote(vote, VIEW, SIZE)


def chords(curves):
    starts = np.flatnonzero(curves.joined)
    return curves.points[starts], curves.points[starts + 1]


def along(curves):
    starts, ends = chords(curves)
    return KDTree(np.vstack([starts + share * (ends - starts) for share in np.linspace(0, 1, 12)]))


def test_every_stretch_of_border_has_different_winners_on_its_sides(sampled):
    vote, field = sampled
    starts, ends = chords(field.borders)
    steps = ends - starts
    lengths = np.hypot(*steps.T)
    across = 0.7 * PIXEL * steps[:, ::-1] * (1, -1) / np.maximum(lengths, 1e-30)[:, None]
    differ = vote.predict((starts + ends) / 2 + across) != vote.predict((starts + ends) / 2 - across)
    assert lengths[differ].sum() > 0.98 * lengths.sum() > 500 * PIXEL


def test_wherever_the_winner_changes_there_is_a_border(sampled):
    vote, field = sampled
    xs, ys = np.meshgrid(np.arange(-4, 4, PIXEL), np.linspace(-2.9, 2.9, 60))
    winners = vote.predict(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
    changes = winners[:, 1:] != winners[:, :-1]
    places = np.column_stack([xs[:, 1:][changes] - PIXEL / 2, ys[:, 1:][changes]])
    assert along(field.borders).query(places)[0].max() < 1.5 * PIXEL


def test_a_region_holds_the_places_where_its_class_wins(sampled):
    vote, field = sampled
    places = np.random.default_rng(0).uniform((-4, -3), (4, 3), (3000, 2))
    # The tint has the grid's resolution: it misses the tip of a corner that is thinner than a cell.
    places = places[along(field.borders).query(places)[0] > SMOOTH_CELL / 2 * PIXEL]
    winners = vote.predict(places)
    for place, region in field.regions.items():
        outline = region.region(0, np.inf)
        rings = np.split(outline.points, np.flatnonzero(~outline.joined)[:-1] + 1)
        inside = sum(Path(each).contains_points(places) for each in rings) % 2 == 1
        assert np.array_equal(inside, winners == vote.classes[place])


def test_a_view_inside_one_region_has_no_border():
    field = sample_vote(ring(3, 30).solve(), Bounds(1.9, 2.1, -0.1, 0.1), SIZE)
    assert len(field.borders) == 0 and list(field.regions) == [0]


def test_a_draft_draws_each_border_once_and_close_to_its_place(sampled):
    vote, field = sampled
    draft = sample_vote(vote, VIEW, SIZE, rough=True).borders
    in_view = Path([(-4, -3), (4, -3), (4, 3), (-4, 3)]).contains_points
    exact, rough = (
        np.hypot(*(ends - starts).T)[in_view(starts)].sum()
        for starts, ends in map(chords, (field.borders, draft))
    )
    assert rough == pytest.approx(exact, rel=0.25)
    assert np.percentile(along(field.borders).query(draft.points[in_view(draft.points)])[0], 90) < 1.5 * PIXEL

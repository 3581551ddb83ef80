import numpy as np
import pytest
from scipy.stats import multivariate_normal

from svmstudio.analysis.generalisation.distribution import bayes_error, bayes_rule
from svmstudio.scene import Recipe
from svmstudio.scene.generators import MIXTURE_MEANS, generate


@pytest.mark.parametrize(("noise", "balance"), [(0.0, 0.5), (0.2, 0.5), (0.7, 0.25)])
def test_the_bayes_rule_of_the_mixture_errs_as_often_as_its_bayes_error_says(noise, balance):
    recipe = Recipe("mixture", 20_000, noise, balance)

    def odds(points):
        negative, positive = (
            sum(multivariate_normal(mean, (0.3 + noise) ** 2).pdf(points) for mean in MIXTURE_MEANS[sign])
            for sign in (-1, 1)
        )
        return np.log(balance * positive / ((1 - balance) * negative))

    points, classes = generate(recipe)
    assert np.mean((odds(points) > 0) != classes) == pytest.approx(bayes_error(recipe), abs=0.01)
    xs, ys = points[:9].T
    assert np.diag(bayes_rule(recipe, xs, ys)) == pytest.approx(odds(points[:9]))

import pytest

from svmstudio.figure.paint.theme import THEMES, blend, contrast


def test_contrast_has_the_published_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize(("name", "least"), [("light", 4), ("dark", 4.5), ("high-contrast", 7)])
def test_text_reads_on_the_paper_and_on_its_own_region(name, least):
    theme = THEMES[name]
    assert min(contrast(theme.paper, ink) for ink in (theme.ink, theme.muted)) >= least
    for colour, ink, opacity in zip(theme.classes, theme.class_inks, theme.region_opacities, strict=True):
        assert contrast(blend(theme.paper, colour, opacity), ink) >= least

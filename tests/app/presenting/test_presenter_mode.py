from PySide6.QtCore import QSettings

from svmstudio.app.runtime import application
from svmstudio.app.widgets.styling import remembered_theme
from svmstudio.figure.export.figure import Figure, screen_options
from svmstudio.figure.paint.theme import DARK, LIGHT
from svmstudio.lessons.library import library
from tests.app.hand import keys, settle, type_into, wait_until


def present(window):
    keys(window, "F5")
    window.activateWindow()
    settle(window)
    return window.presenter


def test_one_key_gives_full_screen_with_large_marks_and_the_key_numbers(window):
    numbers = present(window).numbers
    workspace, theme = window.workspace, window.canvas.theme
    assert window.isFullScreen()
    assert not any(part.isVisible() for part in (window.menuBar(), window.toolbar, *workspace.parts.values()))
    assert theme.marker_radius > 1.5 * LIGHT.marker_radius and theme.text_size > 1.5 * LIGHT.text_size
    solution = window.document.results.solution
    assert numbers.shown["Support vectors"] == (str(solution.n_support), False)
    assert numbers.shown["Margin"][0] == f"{solution.margin:.4g}"
    assert numbers.shown["LOO error"][0].startswith(f"{window.document.results.loo.count} (")


def test_the_model_can_be_changed_while_presenting(window):
    bar = present(window).bar
    type_into(bar.controls["C"].field, "3")
    keys(window, "]")
    assert window.document.scene.model.C == 6
    keys(window, "Ctrl+3")
    type_into(bar.controls["gamma"].field, "2")
    assert str(window.document.scene.model.kernel) == "rbf(gamma=2)"
    bar.kernel.setFocus()
    keys(window, "Home")
    assert str(window.document.scene.model.kernel) == "linear" and list(bar.controls) == ["C"]


def test_escape_leaves_last_of_all_and_brings_the_layout_back(window):
    workspace = window.workspace
    for part in (workspace.settings, workspace.bars):  # The rest fits on the tests' small screen.
        workspace.show_part(part, False)
    settle(window)
    widths = workspace.columns.sizes()
    present(window)
    window.document.select([0])
    keys(window, "Esc")
    assert window.presenter.on
    keys(window, "Esc")
    wait_until(lambda: workspace.columns.sizes() == widths)
    assert not window.isFullScreen() and window.canvas.theme == LIGHT and window.toolbar.isVisible()
    assert [part.isVisible() for part in workspace.parts.values()] == [False, True, False, True]


def test_closing_in_full_screen_remembers_the_ordinary_window(open_window):
    window = open_window()
    present(window)
    window.close()
    again = open_window()
    assert not again.isFullScreen() and all(part.isVisible() for part in again.workspace.parts.values())


def test_the_page_keys_step_a_lesson(window):
    window.lessons.open(library()[0].path)
    present(window)
    player = window.lessons.player
    keys(window, "PgDown")
    if player.index == 0:  # The first press answered a task.
        settle(window)
        keys(window, "PgDown")
    assert player.index == 1 and window.lessons.pane.isVisible()
    keys(window, "PgUp")
    assert player.index == 0


def test_a_step_that_hides_the_solution_hides_the_key_numbers(window):
    window.lessons.open(library()[1].path)
    numbers = present(window).numbers
    assert not numbers.isVisible()
    window.document.give_back()
    assert numbers.isVisible()


def test_a_theme_reaches_everything_and_is_remembered(open_window):
    window = open_window()
    formula = window.workspace.model.formula
    wait_until(lambda: formula.is_typeset)
    keys(window, "T")
    explorer = window.explorers.open("path")
    settle(window)
    assert {plot.theme for plot in (window.canvas, *explorer.plots) if plot.isVisible()} == {DARK}
    assert window.canvas.grab().toImage().pixelColor(1, 1).name() == DARK.paper
    for widget in (formula, window.toolbar.widgetForAction(window.commands["fit"])):
        image = widget.grab().toImage()
        lights = [image.pixelColor(x, y).lightnessF() for x in range(image.width()) for y in range(22)]
        assert min(lights) < 0.2 and max(lights) > 0.7
    figure = Figure(window.canvas, screen_options(window.canvas))
    assert figure.image(0.1).pixelColor(0, 0).name() == DARK.paper
    assert application().palette().base().color().name() == DARK.paper
    assert open_window().canvas.theme == DARK


def test_an_unknown_remembered_theme_is_the_light_one():
    QSettings().setValue("appearance/theme", "sepia")
    assert remembered_theme() == "light"

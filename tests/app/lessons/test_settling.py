"""A lesson's words stay true while the student moves things."""

from PySide6.QtTest import QTest

from svmstudio.scene.edits import with_settings
from tests.app.hand import LEFT, wait_until
from tests.app.lessons.student import begin, calm


def test_a_drag_in_an_explorers_plot_is_judged_where_it_ends(window):
    begin(window, "Margins and bounds", 5)
    player, explorer = window.lessons.player, window.explorers.pane.explorer
    wait_until(lambda: explorer.settled)
    chart, (goal,) = explorer.chart, player.step.task.goals
    height = sum(chart.up.ends) / 2

    def at(share):
        low, high = chart.across.low, chart.across.high
        return chart.to_pixels(low + share * (high - low), height).toPoint()

    QTest.mousePress(chart.viewport(), LEFT, pos=at(0.02))
    passed = []
    for step in range(1, 40):
        QTest.mouseMove(chart.viewport(), at(step / 40))
        calm(window)
        assert player.awaits_answer
        if goal.holds(player.numbers.values):
            passed.append(player.numbers.values["chosen_bound"])
        if len(set(passed)) == 2:
            break
    QTest.mouseRelease(chart.viewport(), LEFT, pos=at(step / 40))
    calm(window)
    assert player.attempt.final_values["chosen_bound"] == passed[-1] != passed[0]


def test_the_text_on_nu_reads_well_without_a_solution(window):
    pane = begin(window, "ν-SVC")
    window.document.edit("ν", lambda scene: with_settings(scene, nu=0.01))
    calm(window)
    assert window.document.results.solution is None
    assert "?" not in pane.text.text()

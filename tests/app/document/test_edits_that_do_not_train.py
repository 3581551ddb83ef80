from dataclasses import replace

from svmstudio.scene.edits import with_model
from tests.app.hand import settle, wait_until


def test_a_new_name_keeps_the_solution_the_loo_error_and_the_explorers_result(window):
    document, results = window.document, window.document.results
    explorer = window.explorers.open("path")
    wait_until(lambda: explorer.settled and window.settled)
    before = results.solution, results.loo, explorer.result

    document.edit("Rename", lambda scene: replace(scene, class_names=("cat", "dog"), notes="Pets"))
    assert not results.pending and not results.diagnosing
    assert results.shown.description.class_names == ("cat", "dog") and results.shown.notes == "Pets"
    document.undo()
    wait_until(lambda: explorer.settled and window.settled)
    after = results.solution, results.loo, explorer.result
    assert all(old is new is not None for old, new in zip(before, after, strict=True))


def test_a_rename_during_a_solve_reaches_its_result(window):
    document = window.document
    document.edit("Change C", lambda scene: with_model(scene, C=7.0))
    document.edit("Rename", lambda scene: replace(scene, class_names=("cat", "dog")))
    settle(window)
    found = document.results.shown.description
    assert (found.trained.model.C, found.class_names) == (7, ("cat", "dog"))
    assert document.results.loo is not None

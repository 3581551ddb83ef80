"""The gallery, and the card that greets a newcomer."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.gallery.shelves import THUMBNAIL_SIZE, THUMBNAILS, thumbnail_path
from svmstudio.files.examples import examples
from svmstudio.lessons.library import library
from tests.app.hand import LEFT, keys, settle
from tests.app.lessons.student import calm, push


def toolbar_button(window, name):
    return window.toolbar.widgetForAction(window.commands[name])


def open_gallery(window, shelf):
    push(toolbar_button(window, shelf))
    dialog = window.gallery.dialog
    dialog.activateWindow()
    QApplication.processEvents()
    return dialog


def card(dialog, title):
    return next(each for each in dialog.page.cards if title in each.item.title)


def in_view(card):
    return card.visibleRegion().boundingRect() == card.rect()


def test_it_lists_everything_in_groups_and_fits_a_small_screen(window):
    expected = {
        "lessons": [f"{number}. {each.title}" for number, each in enumerate(library(), 1)] + ["Practice"],
        "examples": [each.title for each in examples()],
        "explorers": [each.title for each in EXPLORERS.values()],
    }
    for shelf, titles in expected.items():
        dialog = open_gallery(window, shelf)
        assert sorted(each.item.title for each in dialog.page.cards) == sorted(titles)
        assert dialog.width() < 1280 and dialog.height() < 690
        for each in dialog.page.cards:
            assert each.item.line and each.height() >= each.heightForWidth(each.width())
            assert each.geometry().right() < dialog.page.viewport().width()
        assert len({each.item.group for each in dialog.page.cards}) >= 3
        keys(dialog, "Esc")
        assert not dialog.isVisible()


def test_every_card_has_its_thumbnails_and_none_is_left_over(window):
    wanted = set()
    for shelf in ("lessons", "examples", "explorers"):
        dialog = open_gallery(window, shelf)
        wanted |= {
            thumbnail_path(each.item.picture, dark) for each in dialog.page.cards for dark in (False, True)
        }
        dialog.reject()
    assert set(THUMBNAILS.iterdir()) == wanted, "Run python -m docs.make_thumbnails"
    for path in wanted:
        assert QImage(path).size() == QSize(*THUMBNAIL_SIZE), path


def test_a_click_opens_an_example_and_undo_brings_the_scene_back(window):
    before, dialog = window.document.scene, open_gallery(window, "examples")
    push(card(dialog, "The widest gap"))
    assert window.document.scene.title == "The widest gap" and not dialog.isVisible()
    button = toolbar_button(window, "examples")
    assert not (button.isDown() or button.isChecked())
    window.commands["undo"].trigger()
    assert window.document.scene.points is before.points


def test_the_keys_reach_every_card_and_keep_it_in_view(window):
    dialog = open_gallery(window, "lessons")
    keys(dialog, "Ctrl+Tab")
    cards = dialog.page.cards
    assert cards[0].item.title == examples()[0].title
    for each in cards:
        assert dialog.focusWidget() is each and in_view(each)
        keys(dialog, "Right")
    keys(dialog, "Home")
    keys(dialog, "Down")
    below = dialog.focusWidget()
    assert below.x() == cards[0].x() and below.y() > cards[0].y()
    keys(dialog, "Tab")
    assert dialog.focusWidget() not in cards
    keys(dialog, "Shift+Backtab")
    keys(dialog, "Return")
    assert window.document.scene.title == below.item.title


def test_typing_searches_and_enter_opens_the_first_match(window):
    dialog = open_gallery(window, "explorers")
    for letter in "hulls?":
        QTest.keyClicks(dialog.focusWidget(), letter)
    QTest.keyClicks(dialog.focusWidget(), "?")
    keys(dialog, "Return")
    assert dialog.isVisible() and not dialog.page.cards
    keys(dialog, "Backspace")
    keys(dialog, "Backspace")
    keys(dialog, "Return")
    assert window.explorers.name == "hulls" and not dialog.isVisible()
    assert len(open_gallery(window, "explorers").page.cards) == len(EXPLORERS)


def test_a_lesson_shows_its_progress_until_that_is_forgotten(open_window, monkeypatch):
    first, lesson = open_window(), library()[1]
    push(card(open_gallery(first, "lessons"), lesson.title))
    while not first.lessons.player.record.done:
        calm(first)
        push(first.lessons.pane.next)
    done, second = len(first.lessons.player.record.done), open_window()
    dialog = open_gallery(second, "lessons")
    assert card(dialog, lesson.title).remark == f"{done} of {len(lesson.step_titles)} done"
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    push(dialog.forget)
    assert card(dialog, lesson.title).remark == "" and second.welcome.isVisible()


def test_the_practice_starts_from_the_gallery(window):
    push(card(open_gallery(window, "lessons"), "Practice"))
    assert window.practice.running


@pytest.mark.parametrize("button", ["start_button", "close_button"])
def test_a_newcomer_is_pointed_to_the_first_lesson_only_once(open_window, button):
    window = open_window()
    assert window.welcome.visibleRegion().boundingRect() == window.welcome.rect()
    QTest.mouseClick(getattr(window.welcome, button), LEFT)
    settle(window)
    if button == "start_button":
        assert window.lessons.player.lesson.title == library()[0].title
        push(window.lessons.pane.leave_button)
    assert not window.welcome.isVisible() and not open_window().welcome.isVisible()

"""Offers the drafts that windows left behind when they were killed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt

from svmstudio.app.document.document import Document
from svmstudio.app.document.notices import Notice, Remedy
from svmstudio.app.files.autosave import Autosave, Draft, drafts_folder
from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import SUFFIX, decode_scene


class Recovery(QObject):
    """A draft is removed only once it is recovered or discarded. Ignoring the offer keeps it."""

    def __init__(self, document: Document, autosave: Autosave, may_discard: Callable[[], bool]) -> None:
        super().__init__(document)
        self._document, self._autosave, self._may_discard = document, autosave, may_discard
        self._offered = self._due = False
        self._offer: Notice | None = None
        document.notice_changed.connect(self._offer_if_due, Qt.ConnectionType.QueuedConnection)

    def drafts(self) -> list[Draft]:
        """The drafts that no open window has locked, newest first."""
        drafts = [Draft(path) for path in drafts_folder().glob(f"*{SUFFIX}")]
        return sorted(
            (draft for draft in drafts if draft.claim()), key=lambda draft: draft.time, reverse=True
        )

    def offer_once(self) -> None:
        self._due, self._offered = self._due or not self._offered, True
        self._offer_if_due()

    def recover(self, draft: Draft) -> None:
        if not self._may_discard():
            return
        claim = draft.claim()
        try:
            if not (claim and draft.path.exists()):
                raise Refusal("Another window has recovered this work.")
            scene = decode_scene(draft.path.read_bytes(), f"The draft of “{draft.name}”")
        except (Refusal, OSError) as error:
            self._document.report(error)
            return
        if self._document.notice is self._offer:
            self._document.dismiss_notice()
        path, expected = draft.origin
        self._document.open(scene, path, draft.name, modified=True)
        self._document.present.source.recovered_fingerprint = expected
        if self._autosave.save_now():
            draft.remove()

    def _discard(self, draft: Draft) -> None:
        if claim := draft.claim():
            draft.remove()
            claim.unlock()
        self._due = True
        self._offer_if_due()

    def _offer_if_due(self) -> None:
        if not self._due or self._document.notice:  # The offer waits until no other message is shown.
            return
        self._due = False
        if drafts := self.drafts():
            newest = drafts[0]
            more = f" File ▸ Open Recent lists {len(drafts) - 1} more." if len(drafts) > 1 else ""
            self._document.notify(
                f"Unsaved work was found: {newest.description}.{more}",
                Remedy("Recover", lambda: self.recover(newest)),
                Remedy("Discard", lambda: self._discard(newest)),
                sticky=True,
            )
            self._offer = self._document.notice

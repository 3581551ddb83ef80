"""Regions and curves, traced on a worker. It rasterises them too, unless they make a simple draft."""

import math
import weakref
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from svmstudio.analysis.field.sampling import sample_field
from svmstudio.analysis.field.vote import VoteField, sample_vote
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.canvas.labelling import curves_of
from svmstudio.figure.canvas.layers import Depth, paint_depth
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.machines import ClassPair, Description, Vote
from svmstudio.scene import Scene, View

MAX_STRETCH = 50
# Filling and copying two images takes twice as long as painting a draft with this many vertices on the
# screen itself. Anything more would keep the points from following the hand.
FEW_VERTICES = 5000

# On a dense screen, fresh memory for an image takes longer to touch than the picture takes to paint.
_spare_images: dict[Depth, deque[QImage]] = {depth: deque(maxlen=1) for depth in (Depth.GROUND, Depth.CURVES)}


def sampled(drawing: Drawing, detail: float, earlier: VoteField | None = None) -> Drawing:
    """Add the fields that the layers need, sampled at `detail` output pixels per pixel of the frame."""
    if not (description := drawing.description):
        return drawing
    frame, subject, vote, progress = drawing.frame, description.subject, description.trained, drawing.progress
    view, size = frame.bounds, (frame.width * detail, frame.height * detail)
    shaded = "field" in drawing.drawn
    field = (
        sample_field(subject, view, size, shaded, progress, drawing.draft) if description.has_one_f else None
    )
    votes = (
        sample_vote(cast(Vote, vote), view, size, progress, drawing.draft, earlier)
        if description.votes
        else None
    )
    return replace(drawing, field=field, votes=votes)


@dataclass(frozen=True)
class FieldRequest:
    """This value tells a worker what to draw for a canvas."""

    frame: Frame
    theme: Theme
    layers: frozenset[str]
    pixel_ratio: float
    draft: bool = False

    def render(
        self, description: Description, progress: Progress = unwatched, earlier: "Backdrop | None" = None
    ) -> "Backdrop":
        """Draw the backdrop, with what still serves of an `earlier` one. Any thread may call this."""
        scene = _scene_without_points(description.class_names, description.pair)
        drawing = Drawing(
            self.frame, self.theme, self.layers, scene, description, draft=self.draft, progress=progress
        )
        detail = 1 if self.draft else math.sqrt(self.pixel_ratio)
        drawing = sampled(drawing, detail, earlier.drawing.votes if earlier else None)
        depths = () if self.draft and _simple(drawing) else _spare_images
        images = {depth: self._image(drawing, depth) for depth in depths}
        # The progress belongs to the job, which holds the earlier backdrop, and so all before that one.
        backdrop = Backdrop(self, description, images, replace(drawing, progress=unwatched))
        for depth, image in images.items():
            # The copy shares its pixels, and Qt would part the two if the image were still in use.
            weakref.finalize(backdrop, _spare_images[depth].append, QImage(image))
        return backdrop

    def _image(self, drawing: Drawing, depth: Depth) -> QImage:
        size = QSize(*(math.ceil(side * self.pixel_ratio) for side in self.frame.size))
        image, opaque = QImage(), depth is Depth.GROUND
        with suppress(IndexError):
            image = _spare_images[depth].pop()
        if image.size() != size:
            formats = QImage.Format
            image = QImage(size, formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(tint(self.theme.paper, opaque))
        with QPainter(image) as painter:
            self.paint(painter, drawing, depth)
        return image

    def paint(self, painter: QPainter, drawing: Drawing, depth: Depth) -> None:
        painter.save()
        try:
            # On a dense screen the steps of a moving curve are too small to see.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self.draft or self.pixel_ratio < 2)
            paint_depth(painter, drawing, depth)
        finally:
            painter.restore()


@lru_cache(maxsize=1)
def _scene_without_points(class_names: tuple[str, ...], pair: ClassPair | None) -> Scene:
    return Scene(class_names=class_names, view=View(pair=pair))


def _simple(drawing: Drawing) -> bool:
    # Slack to a curved margin needs a search for the nearest place on it.
    searching = "slack" in drawing.drawn and drawing.description and drawing.description.rise is None
    return not (searching or "field" in drawing.drawn) and sum(map(len, curves_of(drawing))) <= FEW_VERTICES


@dataclass(frozen=True, eq=False)
class Backdrop:
    request: FieldRequest
    description: Description
    images: dict[Depth, QImage]
    """A simple draft has none."""
    drawing: Drawing
    """What it is painted from, with its sampled fields."""

    def paint(self, painter: QPainter, frame: Frame, depth: Depth) -> None:
        """If the view has changed, the backdrop moves with it until a new one arrives."""
        old = self.request.frame.bounds
        first, last = frame.to_pixels(np.array([[old.left, old.top], [old.right, old.bottom]]))
        if (last - first >= MAX_STRETCH * np.array(frame.size)).any():
            return
        if not self.images:
            self.request.paint(painter, replace(self.drawing, frame=frame), depth)
        elif frame == self.request.frame:
            painter.drawImage(0, 0, self.images[depth])
        else:
            painter.drawImage(QRectF(QPointF(*first), QPointF(*last)).toRect(), self.images[depth])

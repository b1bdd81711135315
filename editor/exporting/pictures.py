"""Pictures of a level, with or without its answer. Safe on any thread once a QGuiApplication exists."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter

from editor.drawing.theme import LIGHT, Theme
from editor.drawing.tiles import blank_image
from editor.engine.jobs import Job, Progress
from editor.exporting.lettering import added_to_svg, height_of, paint_lines
from editor.exporting.sheet import Caption, Sheet, title_lines
from editor.kit.parts import Playback, Story
from editor.language import show, tr
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.scene import NOTHING

_DRAWING = msg("Drawing…")
_FRAME_MS = 40
_MOST_PANELS = 24


@dataclass(frozen=True)
class Subject:
    """What a picture shows. With no story it shows the bare level."""

    level: Level
    story: Story | None = None
    theme: Theme = LIGHT
    first_index: int = 0

    @property
    def caption(self) -> Caption:
        return Caption(show(self.story.headline), show(self.story.detail)) if self.story else Caption()

    @property
    def playback(self) -> Playback | None:
        playback = self.story.playback if self.story else None
        return playback if playback and playback.count else None

    def sheet(self, board_side: int = 1024, largest_cell: int = 64) -> Sheet:
        captions = (self.caption, Caption("-", "-")) if self.playback else (self.caption,)
        return Sheet(self.level, captions, self.level.title, self.theme, self.first_index, board_side, largest_cell)

    def step_caption(self, playback: Playback, done: int) -> Caption:
        if done == 0:
            return Caption(tr("At the start"))
        step = playback.step(done - 1, self.first_index)
        return Caption(f"{done}.  {show(step.label)}", show(step.detail))


def still_image(subject: Subject) -> QImage:
    return subject.sheet().image(subject.story.still if subject.story else NOTHING, subject.caption, ratio=2)


def png(subject: Subject) -> Job[bytes]:
    yield Progress(_DRAWING)
    return _png_bytes(still_image(subject))


def svg(subject: Subject) -> Job[bytes]:
    from PySide6.QtSvg import QSvgGenerator

    yield Progress(_DRAWING)
    sheet, buffer, generator = subject.sheet(), QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(QSize(sheet.width, sheet.height))
    generator.setViewBox(QRect(0, 0, sheet.width, sheet.height))
    generator.setTitle("Gridwright")
    generator.setDescription(subject.level.puzzle)
    with QPainter(generator) as painter:
        sheet.paint(painter, subject.story.still if subject.story else NOTHING, vector=True)
    return added_to_svg(bytes(buffer.data().data()).decode(), sheet.words(subject.caption), subject.theme).encode()


def strip(subject: Subject) -> Job[bytes]:
    """A panel for the start and for each step; of a long solution, evenly spaced steps."""
    playback = subject.playback
    if playback is None:
        return (yield from png(subject))
    panels = min(playback.count + 1, _MOST_PANELS)
    moments = [round(number * playback.count / (panels - 1)) for number in range(panels)]
    captions = tuple(subject.step_caption(playback, done) for done in moments)
    sheet = Sheet(subject.level, captions, "", subject.theme, subject.first_index, 400, 44, least_width=280)
    across = math.ceil(panels / math.ceil(panels / (4 if panels <= 12 else 6)))
    ratio = 2 if panels <= 12 else 1
    width, height = sheet.width * ratio, sheet.height * ratio
    title = title_lines(subject.level.title, sheet.width * across)
    top = (height_of(title) + 12) * ratio if title else 0
    image = blank_image(width * across, top + height * math.ceil(panels / across), subject.theme.colour("canvas"))
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        paint_lines(painter, title, subject.theme)
    for number, (done, caption) in enumerate(zip(moments, captions, strict=True)):
        yield Progress(_DRAWING, number / panels)
        panel = sheet.image(playback.scene(done), caption, ratio)
        with QPainter(image) as painter:
            painter.drawImage(number % across * width, top + number // across * height, panel)
    return _png_bytes(image)


def gif(subject: Subject) -> Job[bytes]:
    """The steps played out, then the whole answer."""
    from editor.exporting.gif_writer import GifWriter

    sheet, playback = subject.sheet(board_side=560, largest_cell=52), subject.playback
    still = sheet.image(subject.story.still if subject.story else NOTHING, subject.caption)
    if playback is None:
        writer = GifWriter([still])
    else:

        def frame(moment: float) -> QImage:
            return sheet.image(playback.scene(moment), subject.step_caption(playback, math.ceil(moment)))

        writer = GifWriter([still, frame(playback.count / 2), frame(playback.count)])
        writer.add(frame(0), 800)
        frames = round(playback.count * playback.step_seconds * 1000 / _FRAME_MS)
        frames -= frames % playback.count if frames > playback.count else 0  # so that each step ends on a frame
        for number in range(1, frames + 1):
            yield Progress(_DRAWING, number / frames)
            writer.add(frame(number * playback.count / frames), _FRAME_MS if number < frames else 500)
    writer.add(still, 2500)
    return writer.finish()


def _png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if not QImageWriter(buffer, b"png").write(image.convertToFormat(QImage.Format.Format_RGB32)):
        raise MemoryError("the picture could not be encoded")
    return bytes(buffer.data().data())


BY_SUFFIX: dict[str, Callable[[Subject], Job[bytes]]] = {".png": png, ".svg": svg, ".gif": gif}

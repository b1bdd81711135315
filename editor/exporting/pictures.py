"""Pictures of a level, as the bytes of a file. Safe on any thread once a QGuiApplication exists."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter

from editor.engine.jobs import Job, Progress, reported_as
from editor.exporting.lettering import added_to_svg
from editor.exporting.sheet import DRAWING, Sheet
from editor.exporting.subject import Subject
from editor.kit.parts import Playback
from editor.model.messages import Message, joined, msg

_FRAME_MS = 40
_MOST_SMOOTH_STEPS, _MOST_WHOLE_STEPS = 40, 160  # of a process
_READING_MS, _LONGEST_MS = 1200, 40_000  # for the words of one of its steps, and for them all


def sheet_of(subject: Subject) -> Sheet:
    if excerpts := subject.excerpts():
        return Sheet(subject, excerpts, subject.still.caption)
    if (still := subject.still).caption and subject.left_out:
        still = still._replace(caption=still.caption._replace(detail=joined((still.caption.detail, subject.left_out))))
    return Sheet(subject, [still])


def png(subject: Subject) -> Job[bytes]:
    return png_bytes((yield from sheet_of(subject).image()), subject.style.background == "clear")


def strip(subject: Subject) -> Job[bytes]:
    steps = yield from subject.steps()
    sheet = Sheet(subject, steps) if steps else sheet_of(subject)
    return png_bytes((yield from sheet.image()), subject.style.background == "clear")


def svg(subject: Subject) -> Job[bytes]:
    from PySide6.QtSvg import QSvgGenerator

    sheet, buffer, generator = sheet_of(subject), QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size := QSize(sheet.width, sheet.height) * (sheet.ratio if subject.style.width else 1))
    generator.setViewBox(QRect(0, 0, sheet.width, sheet.height))
    generator.setTitle("Gridwright")
    generator.setDescription(subject.level.puzzle)
    with QPainter(generator) as painter:
        yield from sheet.paint(painter, vector=True)
    text = bytes(buffer.data().data()).decode()
    # Qt gives the size in millimetres, which viewers turn into different numbers of pixels.
    text = re.sub(r'width="\S+mm" height="\S+mm"', f'width="{size.width()}" height="{size.height()}"', text, count=1)
    return added_to_svg(text, sheet.words(), subject.style.theme).encode()


def gif(subject: Subject) -> Job[bytes]:
    """The steps played out, then the whole answer. A GIF has no soft edges, so it is never clear."""
    from editor.exporting.gif_writer import GifWriter

    if subject.style.background == "clear":
        subject = replace(subject, style=replace(subject.style, background="grey" if subject.style.dark else "white"))
    sheet, playback = Sheet(subject, [subject.still], is_film=True, later=subject.step_captions()), subject.playback
    still = yield from sheet.image()
    if playback is None:
        writer = GifWriter([still])
    else:

        def frame(moment: float) -> Job[QImage]:
            return (yield from sheet.image([(yield from subject.moment(moment))]))

        first = yield from frame(0)
        writer = GifWriter([still, first, (yield from frame(playback.count / 2)), (yield from frame(playback.count))])
        writer.add(first, 800)
        moments, pace = _moments(playback)
        pause = _pause(playback, len(moments), pace)
        for number, moment in enumerate(moments, 1):
            image = yield from reported_as(frame(moment), Progress(DRAWING, number / len(moments)))
            writer.add(image, (pace if number < len(moments) else 500) + pause * (moment % 1 == 0))
    writer.add(still, 2500)
    return writer.finish()


def _moments(playback: Playback) -> tuple[list[float], int]:
    """Those that a GIF shows after the start, and for how many milliseconds each."""
    count, milliseconds = playback.count, playback.count * playback.step_seconds * 1000
    if playback.is_process and count > _MOST_SMOOTH_STEPS:  # its frames are large
        frames = min(count, _MOST_WHOLE_STEPS)
        return [round(number * count / frames) for number in range(1, frames + 1)], round(milliseconds / frames)
    frames = round(milliseconds / _FRAME_MS)
    frames -= frames % count if frames > count else 0  # so that each step ends on a frame
    return [number * count / frames for number in range(1, frames + 1)], _FRAME_MS


def _pause(playback: Playback, frames: int, pace: int) -> int:
    """After each step of a process or a search, since a GIF cannot be stopped to read its words."""
    spare = min(_READING_MS * playback.count, _LONGEST_MS) - frames * pace
    return max(0, spare // min(frames, playback.count)) if playback.is_process else 0


def png_bytes(image: QImage, is_clear: bool = False) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    layout = QImage.Format.Format_ARGB32 if is_clear else QImage.Format.Format_RGB32
    if not QImageWriter(buffer, b"png").write(image.convertToFormat(layout)):
        raise MemoryError("the picture could not be encoded")
    return bytes(buffer.data().data())


class PictureKind(NamedTuple):
    name: Message
    suffix: str
    draw: Callable[[Subject], Job[bytes]]

    def file_name(self, stem: str, subject: Subject) -> str:
        is_strip = self.draw is strip and subject.story and subject.playback
        tag = f"{subject.story.tag}-steps".removeprefix("answer-") if is_strip and subject.story else subject.tag
        return f"{stem}-{tag}{self.suffix}"


KINDS = {
    "png": PictureKind(msg("PNG picture"), ".png", png),
    "svg": PictureKind(msg("SVG drawing"), ".svg", svg),
    "gif": PictureKind(msg("Animated GIF"), ".gif", gif),
    "strip": PictureKind(msg("Strip of numbered steps (PNG)"), ".png", strip),
}

"""What an exported page shows to be watched: the picture of an answer, and as many steps as there is room for."""

from editor.engine.jobs import Job
from editor.kit.page_data import WORKING, PageArt, PageData, in_every_language
from editor.kit.puzzle import Puzzle
from editor.kit.story import caption_of, tell
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.model.scene import NOTHING, Caption, Scene

MOST_STEPS = 500
_MOST_TEXT = 1_000_000  # of a level's layers, which are packed to a fifth or less
_EXERCISE = Caption(msg("Answer"), msg("Work out the answer from the board and its rules."), "exercise")


def watched(puzzle: Puzzle, level: Level, outcome: Outcome, art: PageArt, with_help: bool) -> Job[PageData]:
    """The answer comes first among its frames, and then the start."""
    room = art.layers.size + _MOST_TEXT

    def frame(scene: Scene, caption: Caption) -> PageData:
        words = {"headline": in_every_language(caption.headline), "detail": in_every_language(caption.detail)}
        return {"lifted": scene.lifted, "layers": art.of(scene.layers), **words}

    if not with_help:
        return {"frames": [frame(NOTHING, _EXERCISE)], "best": None}
    story = yield from tell(puzzle, level, outcome)
    frames, playback = [frame(story.still, caption_of(story))], story.playback
    if playback is None:
        return {"frames": frames}
    for done in range(min(playback.count, MOST_STEPS) + 1):
        yield WORKING
        yield from playback.loaded(done)
        frames.append(frame(playback.scene(done), caption_of(story, done)))
        if done:
            frames[-1]["label"] = in_every_language(playback.step(done - 1, 0).label)
        if done and art.layers.size > room:
            break
    if (shown := len(frames) - 2) < playback.count:
        cut = msg("This page holds the first {shown:,} of {count:,} steps.", shown=shown, count=playback.count)
        return {"frames": frames, "cut": in_every_language(cut)}
    return {"frames": frames}

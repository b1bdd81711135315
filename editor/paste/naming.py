"""Which problems a text names, by number or by title."""

import re
from collections.abc import Sequence

from editor.kit.judge import Judge

_SITE = r"(?:백준|baekjoon|boj|bj|프로그래머스|programmers|pgs|problems?|lessons|문제|no\.|#)"
_PROBLEM = re.compile(
    r"(?i)(?:백준|baekjoon|boj|swea|problem/|lessons/"
    r"|(?:프로그래머스|programmers)(?![\W_]{0,4}20[123][0-9](?![0-9])))"  # that is a contest's year
    r"[\W_]{0,4}([0-9]{4,6})(?![0-9])"
)


def named_in(text: str, judges: Sequence[Judge]) -> list[Judge]:
    """Beside a sequel's number, the title of the series names nothing more."""
    numbered = [judge for judge in judges if _by_number(text, judge)]
    series = [judge for judge in judges if any(each.problem.startswith(judge.problem) for each in numbered)]
    return numbered + [judge for judge in judges if judge not in series and _by_title(text, judge, judges)]


def names_a_stranger(text: str, judges: Sequence[Judge]) -> bool:
    """Whether it has the number of a problem that is none of these."""
    known = {judge.number for judge in judges}
    return any(match[1] not in known for match in _PROBLEM.finditer(text))


def is_about_a_stranger(text: str, judges: Sequence[Judge]) -> bool:
    """Whether that number comes first, as in a heading. What the text names later is then only mentioned."""
    if (first := _PROBLEM.search(text)) is None:
        return False
    opening = text[: first.end()] + text[first.end() :].partition("\n")[0]
    return names_a_stranger(first[0], judges) and not named_in(opening, judges)


def _by_number(text: str, judge: Judge) -> bool:
    """A bare number may be an answer, or the memory that a submission took."""
    if len(number := judge.number) < 4 or number not in text:
        return False
    for match in re.finditer(rf"{number}(?<![0-9]{number})(?![0-9])", text):
        before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() : match.end() + 12]
        if re.search(rf"(?i){_SITE}(?:[^\w\n]|_){{0,4}}\Z", before) or re.match(
            r" ?번|\.(?:py|cpp|c|java|js)\b", after
        ):
            return True
    return False


def _by_title(text: str, judge: Judge, judges: Sequence[Judge]) -> bool:
    """Not as part of a longer word or title, nor with a sequel's number after it."""
    if not judge.problem or judge.problem[0] not in text:
        return False
    longer = [other.problem.removeprefix(judge.problem) for other in judges if other.problem.startswith(judge.problem)]
    rest = "|".join(("[가-힣]", " ?[2-9](?![0-9])", *(_loosely(each) for each in longer if each)))
    return re.search(rf"(?<![가-힣]){_loosely(judge.problem)}(?!{rest})", text) is not None


def _loosely(title: str) -> str:
    return "[ \xa0]?".join(map(re.escape, title.split(" "))) + "(?![0-9])" * title[-1].isdigit()

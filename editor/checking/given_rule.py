"""Boards for a judge whose input gives a rule: its value rides along as one more row, as in ("S#F", "=1")."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from editor.kit.check_part import CheckPart, Rows


def split(rows: Rows) -> tuple[Rows, int | None]:
    return (rows[:-1], int(rows[-1][1:])) if rows[-1].startswith("=") else (rows, None)


def joined(rows: Rows, value: int | None) -> Rows:
    return rows if value is None else (*rows, f"={value}")


def varying(checks: CheckPart, values: range) -> CheckPart:
    """Small values come most often: on a small board, large ones make every wall harmless."""

    def any_value(rng: Random) -> int:
        return rng.choice(values[:3] if rng.random() < 0.85 else values)

    def mutate(rows: Rows, rng: Random) -> Rows:
        board, value = split(rows)
        return joined(board, any_value(rng)) if rng.random() < 0.05 else joined(checks.mutate(board, rng), value)

    def smaller(rows: Rows) -> Iterator[Rows]:
        board, value = split(rows)
        return (joined(cut, value) for cut in checks.smaller(board))

    ends = values[0], values[-1]
    return replace(
        checks,
        edge_cases=lambda: (joined(rows, value) for rows in checks.edge_cases() for value in ends),
        large_boards=lambda: (joined(rows, values[-1]) for rows in checks.large_boards()),
        random_board=lambda rng: joined(checks.random_board(rng), any_value(rng)),
        mutate=mutate,
        smaller=smaller,
        symmetries=lambda rows: [joined(image, split(rows)[1]) for image in checks.symmetries(split(rows)[0])],
    )

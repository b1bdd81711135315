"""Brings the Korean catalog up to date with the source, compiles it, and lists what is still untranslated.

    python -m tools.translations                    after changing a message, a bundled level or the .po file
    python -m tools.translations --fill FILE.json   also merges {"English": "Korean", ...}

What is untranslated goes to standard output as JSON, ready to be filled in and given to --fill.
A plural's key is its singular English. Korean has one form, so translate the plural, which is printed too.
"""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
PO_FILE = Path("resources/translations/ko/LC_MESSAGES/gridwright.po")
MO_FILE = PO_FILE.with_suffix(".mo")
# Which of each function's arguments are English text.
MARKERS = {"msg": (1,), "tr": (1,), "plural": (1, 2)}


@dataclass
class Entry:
    plural: str | None = None
    files: set[str] = field(default_factory=set)


class _QuietCatalog(Catalog):
    """Without Babel's dates, version and placeholder names, so that the same messages give the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "Gridwright"),
            ("Language", "ko"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        raise AttributeError("The headers are fixed.")


def _occurrences(root: Path) -> Iterator[tuple[Path, list[str]]]:
    for name, _, texts, _, _ in extract_from_dir(root / "editor", [("**.py", "python")], keywords=MARKERS):
        yield root / "editor" / name, [texts] if isinstance(texts, str) else list(texts)
    for path in (root / "levels").rglob("*.grid"):
        level = tomllib.loads(path.read_text("utf-8"))
        yield from ((path, [level[key]]) for key in ("title", "notes") if level.get(key))


def extract(root: Path = ROOT) -> dict[str, Entry]:
    """Every English id, ordered by the first file that uses it, so that moving code within a file changes nothing."""
    entries: dict[str, Entry] = {}
    for path, texts in _occurrences(root):
        entry = entries.setdefault(texts[0], Entry())
        entry.files.add(path.relative_to(root).as_posix())
        if len(texts) > 1:
            entry.plural = texts[1]
    return dict(sorted(entries.items(), key=lambda item: (min(item[1].files), item[0])))


def read_translations(path: Path) -> dict[str, str]:
    """Korean by English id. Empty entries, and those that a .po editor marked as guesses, are left out."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        messages = [message for message in read_po(file, abort_invalid=True) if message.id and not message.fuzzy]
    return {_first(message.id): _first(message.string) for message in messages if _first(message.string)}


def _first(forms: str | tuple[str, ...] | list[str] | None) -> str:
    return forms if isinstance(forms, str) else forms[0] if forms else ""


def catalog_files(entries: Mapping[str, Entry], korean: Mapping[str, str]) -> tuple[bytes, bytes]:
    """The contents of the .po file and of the .mo file."""
    header = "# Korean for Gridwright. The translations are model-written.\n"
    header += "# After editing, run: python -m tools.translations"
    catalog = _QuietCatalog(locale="ko", header_comment=header, fuzzy=False)
    for english, entry in entries.items():
        text = korean.get(english, "")
        message = catalog.add(
            (english, entry.plural) if entry.plural else english,
            (text,) if entry.plural else text,
            locations=[(file, 0) for file in sorted(entry.files)],
        )
        message.flags.clear()  # Babel guesses format flags, and differently from version to version.
    po, mo = BytesIO(), BytesIO()
    write_po(po, catalog, width=120, include_lineno=False)
    # Babel would compile an untranslated plural as its English singular, whatever the count.
    for english in entries.keys() - korean.keys():
        catalog.delete(english)
    write_mo(mo, catalog)
    return po.getvalue().rstrip() + b"\n", mo.getvalue()


def _read_additions(name: str) -> dict[str, str]:
    try:
        additions = json.loads(Path(name).read_bytes())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {name}: {error}") from error
    if not isinstance(additions, dict) or not all(isinstance(text, str) for text in additions.values()):
        raise argparse.ArgumentTypeError(f"{name} must hold one object, from English text to Korean text")
    return {english: text for english, text in additions.items() if text}


def main(arguments: list[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(
        "python -m tools.translations", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--fill", type=_read_additions, default={}, metavar="FILE.json", help="translations to merge")
    additions: dict[str, str] = parser.parse_args(arguments).fill
    entries = extract(root)
    korean = read_translations(root / PO_FILE) | additions
    (root / PO_FILE).parent.mkdir(parents=True, exist_ok=True)
    for path, content in zip((PO_FILE, MO_FILE), catalog_files(entries, korean), strict=True):
        (root / path).write_bytes(content)

    for english in sorted(additions.keys() - entries.keys()):
        print(f"Not in the source, so left out: {english!r}", file=sys.stderr)
    missing = {english: "" for english in entries if english not in korean}
    if missing:
        print(json.dumps(missing, ensure_ascii=False, indent=2))
    for english in missing:
        if many := entries[english].plural:
            print(f"The plural of {english!r} is {many!r}", file=sys.stderr)
    print(f"{len(entries) - len(missing)} of {len(entries)} messages are translated.", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())

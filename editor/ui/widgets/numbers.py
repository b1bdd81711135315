"""Numbers and sizes as people type them."""

import re
import unicodedata

from editor.model.errors import UserError
from editor.model.level import Cell
from editor.model.messages import msg, quoted


def read_number(text: str) -> int:
    digits = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"-?([0-9]{1,30}|[0-9]{1,3}([, _][0-9]{3}){1,9})", digits):
        raise UserError(msg("{text} is not a whole number.", text=quoted(text)))
    return int(re.sub("[, _]", "", digits))


def read_size(text: str) -> Cell:
    """`8 × 10`, with any of the usual signs between the numbers; or one number, for a square."""
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:[\sxX×*,ㅌ]+([0-9]{1,9}))?\s*", unicodedata.normalize("NFC", text))
    if match is None:
        raise UserError(msg("{text} is not a size. Type rows × columns, such as 8x10.", text=quoted(text)))
    return int(match[1]), int(match[2] or match[1])

"""Whether Qt can be loaded: on Linux it needs system libraries that pip does not bring."""

from editor.model.errors import UserError
from editor.model.messages import msg


def require_qt() -> None:
    try:
        import PySide6.QtGui  # noqa: F401
    except ImportError as error:
        cause = msg("Qt could not be loaded ({error}). The README lists the system libraries it needs.", error=error)
        raise UserError(cause) from None

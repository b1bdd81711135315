"""Whether Qt can be loaded: on Linux it needs system libraries that pip does not bring."""

import builtins

from editor.model.errors import UserError
from editor.model.messages import msg


def require_qt() -> None:
    plain_import = builtins.__import__
    try:
        import PySide6.QtGui  # noqa: F401
    except ImportError as error:
        cause = msg("Qt could not be loaded ({error}). The README lists the system libraries it needs.", error=error)
        raise UserError(cause) from None
    # PySide's own reads the source of every module imported from here on, to look for a feature that we do not use.
    builtins.__import__ = plain_import

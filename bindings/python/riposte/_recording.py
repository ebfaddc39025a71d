"""What a recorder has besides its C functions: a file, and a way to show itself."""

import html
import os
import shutil
import tempfile
import threading
import weakref
from pathlib import Path

from ._calls import Call
from ._engine import ffi, lib
from ._objects import Owned
from ._values import Text


class BaseRecorder(Owned):
    def __init__(self, path: str | os.PathLike[str] | None = None, title: str = "Riposte") -> None:
        """Writes the page at `path`, which it replaces, or else in a folder that goes with the recorder."""
        # The C recorder serves one thread at a time.
        self._lock = threading.RLock()
        if path is None:
            folder = tempfile.mkdtemp(prefix="riposte-")
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            path = Path(folder, "recording.html")
        self._path = Path(path).absolute()
        # Python's error says why a file cannot be written.
        self._path.write_bytes(b"")
        call = Call()
        start = getattr(lib, f"py_r{self._c_name[1]}NewRecorder")
        pointer = start(ffi.NULL, os.fsencode(self._path), Text().pack(title, call))
        if not pointer:
            raise OSError(f"{self._path} cannot be written")
        self._adopt(pointer, None)

    def close(self) -> None:
        """Ends the recording. Raises OSError unless the whole page was written."""
        with self._lock:
            pointer, self._pointer = self._pointer, None
            if pointer is not None:
                ffi.gc(pointer, None)
                if not self._free(pointer):
                    raise OSError(f"{self._path} was not written in full")

    def html(self) -> str:
        """Ends the recording, and returns the page that plays it."""
        self.close()
        return self._path.read_text(encoding="utf-8")

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 480px; border: 0"
        return (
            f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html())}"></iframe>'
        )

"""Writes a file so that a failure leaves the old one whole."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from svmstudio.common.errors import Refusal

# The seconds to wait between attempts. A virus scanner or an indexer holds a new file for a moment.
LOCK_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)
LOCKED = (errno.EACCES, errno.EBUSY)


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write `data` beside `path`, then swap it in. A failure is a `Refusal` that says why."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A pipe or a device must not be replaced by a file.
        else:
            _swap_in(Path(os.path.realpath(path)), data)
    except OSError as error:
        reason = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror or error
        raise Refusal(f"Cannot write {path}: {reason}.") from error


def _swap_in(target: Path, data: bytes) -> None:
    old_mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    # Renaming would replace even a read-only file, so check the permission first.
    if old_mode is not None and not (old_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = target.with_name(f".svmstudio-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old_mode is not None:
                with suppress(OSError):  # Some memory sticks and network drives have no modes.
                    draft.chmod(old_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """The folder and the file are known to be writable, so a denial here means that a file is held open."""
    for pause in (*LOCK_PAUSES, 0):
        try:
            return os.replace(draft, target)
        except OSError as error:
            if error.errno not in LOCKED:
                raise
            time.sleep(pause)
    raise OSError(errno.EBUSY, "another program has it open. Close it there, and try again")

"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from pathlib import Path


def replace_file(path: str | os.PathLike[str], contents: bytes) -> None:
    """Writes beside the file and renames, so that a full disk or a crash leaves the old one."""
    name = os.fsdecode(path)
    if "\0" in name:
        raise ValueError("the path has a null character")
    target = Path(os.path.realpath(name))
    draft = target.parent / f"crossrand-{uuid.uuid4().hex}.part"
    try:
        if target.is_symlink():  # Only a loop is left unresolved.
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
        if name.endswith("/") or (target.exists() and not target.is_file()):
            is_folder = name.endswith("/") or target.is_dir()
            raise OSError(errno.EISDIR if is_folder else errno.EINVAL, "it is not a regular file")
        with draft.open("xb") as file:
            try:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, f"cannot write the file: {error.strerror}", name) from None

"""Install a theme from a zip file that a site owner uploaded."""

import os
import shutil
import zipfile

MAX_THEME_BYTES = 20 * 1024 * 1024


class InvalidTheme(Exception):
    pass


def install_theme(upload, theme_dir):
    """Unpack `upload` into `theme_dir`, and return the names of its files."""
    folder = os.path.realpath(theme_dir)
    with zipfile.ZipFile(upload) as archive:
        entries = [info for info in archive.infolist() if not info.is_dir()]
        if sum(info.file_size for info in entries) > MAX_THEME_BYTES:
            raise InvalidTheme("the theme is too large")
        planned = {}
        for info in entries:
            target = os.path.realpath(os.path.join(folder, info.filename))
            if not target.startswith(folder + os.sep):
                raise InvalidTheme(f"bad entry: {info.filename!r}")
            planned[target] = info
        for target, info in planned.items():
            os.makedirs(os.path.dirname(target), exist_ok=True)
            with archive.open(info) as source, open(target, "wb") as output:
                shutil.copyfileobj(source, output)
    return [info.filename for info in entries]

"""What ships with the program: the front page and the letters that we mail."""

import mimetypes
import os
from pathlib import Path
from string import Template

from filedrop.errors import NotFound

WEB = os.path.realpath(Path(__file__).parent / "web")
LETTERS = Path(__file__).parent / "letters"


def static_page(url_path: str):
    """The bytes and headers for a GET that no route answers."""
    requested_name = url_path.lstrip("/") or "index.html"
    page_path = os.path.realpath(os.path.join(WEB, requested_name))
    if not page_path.startswith(WEB + os.sep) or not os.path.isfile(page_path):
        raise NotFound(url_path)
    with open(page_path, "rb") as handle:
        body = handle.read()
    media_type = mimetypes.guess_type(page_path)[0] or "application/octet-stream"
    return body, {"Content-Type": media_type, "Cache-Control": "max-age=300"}


def letter(name: str, link: str):
    """A letter's subject and text. Admins preview any of them by name."""
    source_path = (LETTERS / name).resolve()
    if not source_path.is_relative_to(LETTERS.resolve()) or not source_path.is_file():
        raise NotFound(name)
    subject, _, body_text = source_path.read_text(encoding="utf-8").partition("\n")
    template = Template(body_text)
    return subject, template.safe_substitute(link=link)

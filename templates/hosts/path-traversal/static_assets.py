"""Serve the built front end from a WSGI app."""

import mimetypes
from pathlib import Path


class StaticAssets:
    def __init__(self, folder, max_age=3600):
        self.folder = Path(folder).resolve()
        self.max_age = max_age

    def __call__(self, environ, start_response):
        requested = environ.get("PATH_INFO", "").lstrip("/") or "index.html"
        asset_path = (self.folder / requested).resolve()
        if not asset_path.is_relative_to(self.folder) or not asset_path.is_file():
            start_response("404 Not Found", [("Content-Type", "text/plain")])
            return [b"Not found"]
        content = asset_path.read_bytes()
        media_type = mimetypes.guess_type(asset_path.name)[0] or "application/octet-stream"
        headers = [
            ("Content-Type", media_type),
            ("Content-Length", str(len(content))),
            ("Cache-Control", f"max-age={self.max_age}"),
        ]
        start_response("200 OK", headers)
        return [content]

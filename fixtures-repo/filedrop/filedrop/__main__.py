"""python -m filedrop DATA_FOLDER"""

import argparse
import asyncio
import logging
from pathlib import Path

from filedrop import server, settings
from filedrop.app import App

parser = argparse.ArgumentParser(prog="filedrop")
parser.add_argument("folder", type=Path)
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--port", type=int, default=8420)
parser.add_argument("--scanner", help="the virus scanner's Unix socket")
arguments = parser.parse_args()

logging.basicConfig(level=logging.INFO)
arguments.folder.mkdir(parents=True, exist_ok=True)
app = App(arguments.folder, settings.signing_keys())
asyncio.run(server.serve(app, arguments.host, arguments.port, arguments.scanner))

"""The end of a build's log, for the dashboard's `?log=` view."""

from collections import deque
from pathlib import Path

LOG_ROOT = Path("/var/log/builds").resolve()
TAIL_LINES = 200


class UnknownLog(LookupError):
    pass


def tail_log(query):
    log_name = query.get("log", "latest.log")
    log_path = (LOG_ROOT / log_name).resolve()
    if LOG_ROOT not in log_path.parents:
        raise UnknownLog(log_name)
    try:
        with log_path.open(encoding="utf-8", errors="replace") as handle:
            last_rows = deque(handle, maxlen=TAIL_LINES)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        raise UnknownLog(log_name) from None
    return {"log": log_name, "lines": [row.rstrip("\n") for row in last_rows]}

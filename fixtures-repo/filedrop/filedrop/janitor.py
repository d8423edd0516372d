"""Chores that run beside the server."""

import asyncio
import logging
import time

TRASH_SECONDS = 30 * 86400

logger = logging.getLogger(__name__)


def expired_trash(trash):
    deadline = time.time() - TRASH_SECONDS
    return [path for path in trash.glob("*/*") if path.stat().st_mtime < deadline]


async def empty_trash(trash):
    """Delete for good what has been in the trash too long, and return how many files went."""
    expired_paths = await asyncio.to_thread(expired_trash, trash)
    removed_count = 0
    for path in expired_paths:
        await asyncio.to_thread(path.unlink, missing_ok=True)
        removed_count += 1
    return removed_count


async def report_usage(publish, counts, throttle):
    """Tell the monitoring service about the last minute. A lost report just leaves a gap."""
    download_summary = counts.drain()
    await publish({"kind": "downloads", **download_summary})
    active_count = throttle.forget_idle()
    login_payload = {"kind": "logins", "addresses": active_count}
    await publish(login_payload)


async def repeat(chore, seconds):
    """Start `chore` at a steady pace, until cancelled."""
    while True:
        start = time.monotonic()
        try:
            await chore()
        except OSError as exc:
            logger.error("a chore failed, and will run again: %s", exc)
        elapsed = time.monotonic() - start
        remaining_delay = max(seconds - elapsed, 0)
        await asyncio.sleep(remaining_delay)

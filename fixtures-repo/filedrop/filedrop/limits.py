"""State that all request threads share."""

import threading
import time
from collections import Counter

from filedrop.errors import Conflict, NotFound, OverQuota, SlowDown, Unauthorized


class Quotas:
    def __init__(self, allowance, used=()):
        self._allowance = allowance
        self._used = Counter(dict(used))
        self._lock = threading.Lock()

    def reserve(self, owner, size):
        """Claim space for an upload, and say how full the member's shelf now is."""
        with self._lock:
            if self._used[owner] + size > self._allowance:
                raise OverQuota(f"no room for {size} more bytes")
            self._used[owner] += size
            current_total = self._used[owner]
        remaining = self._allowance - current_total
        percent_value = 100 * current_total // self._allowance
        return {"free_bytes": remaining, "percent_full": percent_value}

    def give_back(self, owner, size):
        """Free space after a deletion, and return how much the member still uses."""
        with self._lock:
            previous_total = self._used[owner]
            remaining_amount = max(previous_total - size, 0)
            self._used[owner] = remaining_amount
        return remaining_amount


class UsedTickets:
    def __init__(self):
        self._expiries = {}
        self._lock = threading.Lock()

    def spend(self, ticket_id, expires_at):
        """Let each ticket through once, and forget those that have run out anyway."""
        now = time.time()
        with self._lock:
            if ticket_id in self._expiries:
                raise Unauthorized("this link was already used")
            expired_entries = [it for it, deadline in self._expiries.items() if deadline < now]
            self._expiries[ticket_id] = expires_at
            for entry in expired_entries:
                del self._expiries[entry]


class LoginThrottle:
    def __init__(self, attempts, seconds):
        self._attempts = attempts
        self._seconds = seconds
        self._history = {}
        self._lock = threading.Lock()

    def count_attempt(self, email):
        """Note one try at signing in, and refuse it if there were too many of late."""
        now = time.monotonic()
        oldest_allowed = now - self._seconds
        with self._lock:
            previous_attempts = self._history.get(email, [])
            latest = [it for it in previous_attempts if it > oldest_allowed][-self._attempts :]
            self._history[email] = [*latest, now]
        if len(latest) >= self._attempts:
            raise SlowDown("too many attempts; wait a while")

    def forget_idle(self):
        """Drop the addresses that nobody has tried lately, and return how many are left."""
        deadline = time.monotonic() - self._seconds
        with self._lock:
            active_entries = {
                address: attempts
                for address, attempts in self._history.items()
                if attempts[-1] > deadline
            }
            remaining_count = len(active_entries)
            self._history = active_entries
        return remaining_count


class Checkouts:
    """Lets one device at a time announce that it is editing a file."""

    def __init__(self):
        self._holders = {}
        self._lock = threading.Lock()

    def check_out(self, file_id, device):
        start_timestamp = time.time()
        created_entry = (device, start_timestamp)
        with self._lock:
            if file_id in self._holders:
                raise Conflict("another device is editing this file")
            self._holders[file_id] = created_entry
            active_count = len(self._holders)
        return {"since": start_timestamp, "open_files": active_count}

    def check_in(self, file_id):
        """End an edit, and say who made it and how long it took."""
        with self._lock:
            if file_id not in self._holders:
                raise NotFound("nobody is editing this file")
            previous_device, start = self._holders.pop(file_id)
        elapsed = round(time.time() - start)
        return {"device": previous_device, "seconds": elapsed}


class DownloadCounts:
    def __init__(self):
        self._sizes = []
        self._lock = threading.Lock()

    def add(self, size):
        with self._lock:
            self._sizes.append(size)

    def drain(self):
        """Sum up the downloads since the last call."""
        with self._lock:
            pending_values = list(self._sizes)
            self._sizes.clear()
        count, total = len(pending_values), sum(pending_values)
        return {"downloads": count, "bytes": total, "largest": max(pending_values, default=0)}

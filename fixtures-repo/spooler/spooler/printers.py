"""Talking to printers, which take raw text on a TCP port."""

import re
import socket
import threading
import time

from spooler.errors import PaperJam, PrinterError

RESET = b"\x1bE"


def connect(address, timeout=10):
    """Open a connection to a printer, and reset it to its default font and margins."""
    target_name, _, port_text = address.rpartition(":")
    connection = socket.create_connection((target_name, int(port_text)), timeout)
    try:
        connection.sendall(RESET)
    except BaseException:
        connection.close()
        raise
    return connection


def read_status(address):
    """Ask a printer how it is. It answers with one line, such as `READY toner=80`."""
    connection = connect(address)
    try:
        connection.sendall(b"STATUS\n")
        with connection.makefile("rb") as replies:
            response = replies.readline(256)
    finally:
        connection.close()
    status, _, remaining_text = response.decode("ascii", "replace").strip().partition(" ")
    return status, remaining_text


def toner_warning(address, threshold=10):
    """A note for the office manager if toner is low. Not every model reports it."""
    status, message = read_status(address)
    found_part = re.search(r"\btoner=(\d+)", message)
    if found_part is None:
        return None
    remaining_amount = int(found_part.group(1))
    if remaining_amount >= threshold:
        return None
    return f"{address} ({status}) has {remaining_amount}% toner left"


class Printer:
    def __init__(self, address):
        self.address = address
        self._connection = connect(address)
        self._unsent = b""
        self._open = True

    def write_page(self, text):
        """Pages are sent in batches, since some printers eject a sheet after each pause."""
        if not self._open:
            raise PrinterError(f"the connection to {self.address} is closed")
        cleaned_text = text.replace("\n", "\r\n")
        encoded_data = cleaned_text.encode("latin-1", "replace")
        self._unsent += encoded_data + b"\f"
        if len(self._unsent) > 4096:
            self.flush()

    def flush(self):
        data, self._unsent = self._unsent, b""
        self._connection.sendall(data)

    def close(self):
        self._open = False
        with self._connection:
            self.flush()


class Fleet:
    """Lends each printer to one worker at a time."""

    def __init__(self, addresses):
        self._idle_since = dict.fromkeys(addresses, 0.0)
        self._busy = {}
        self._lock = threading.Lock()

    def reserve(self, job_id):
        """The address of the printer that has rested longest, or None if all are busy."""
        with self._lock:
            oldest_address = min(self._idle_since, key=self._idle_since.get, default=None)
            if oldest_address is None:
                return None
            del self._idle_since[oldest_address]
            start_timestamp = time.monotonic()
            self._busy[oldest_address] = (job_id, start_timestamp)
        return oldest_address

    def give_back(self, address):
        """Return the job that the printer was lent for, and the seconds that it took."""
        now = time.monotonic()
        with self._lock:
            previous_job, start_timestamp = self._busy.pop(address, ("", 0.0))
            if not previous_job:
                raise PrinterError(f"{address} was not reserved")
            self._idle_since[address] = now
        return previous_job, now - start_timestamp


def check_ready(addresses):
    """Map each printer that cannot print to the reason. A jam needs a person, so it is raised."""
    problems = {}
    for address in addresses:
        try:
            status, message = read_status(address)
            if status == "JAM":
                raise PaperJam(f"{address}: {message}")
            if status != "READY":
                problems[address] = message or status
        except PaperJam:
            raise
        except Exception as exc:
            problems[address] = str(exc)
    return problems

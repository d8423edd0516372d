"""Talking to printers, which take raw text on a TCP port."""

import socket
import threading
import time

from spooler.errors import PaperJam, PrinterError

RESET = b"\x1bE"


def connect(address, timeout=10):
    """Open a connection to a printer, and reset it to its default font and margins."""
    name, _, port_text = address.rpartition(":")
    connection = socket.create_connection((name, int(port_text)), timeout)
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
            if not self._idle_since:
                return None
            oldest_address = min(self._idle_since, key=self._idle_since.get)
            del self._idle_since[oldest_address]
            start_timestamp = time.monotonic()
            self._busy[oldest_address] = (job_id, start_timestamp)
        return oldest_address

    def give_back(self, address):
        """Return how long the printer was in use."""
        now = time.monotonic()
        with self._lock:
            active_entry = self._busy.pop(address, None)
            if active_entry is None:
                raise PrinterError(f"{address} was not reserved")
            start_timestamp = active_entry[1]
            self._idle_since[address] = now
        return now - start_timestamp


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

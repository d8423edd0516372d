"""Jobs on disk, so that they outlive a restart."""

import dataclasses
import json
import os
import tempfile

from spooler.errors import SpoolError
from spooler.tickets import Job


def save_job(spool_dir, job):
    """Write a job so that a crash leaves either all of it or none."""
    encoded_job = json.dumps(dataclasses.asdict(job))
    descriptor, temp_path = tempfile.mkstemp(dir=spool_dir, suffix=".part")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(encoded_job)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temp_path, temp_path.removesuffix(".part") + ".job")
    except BaseException:
        os.unlink(temp_path)
        raise


def load_job(job_file):
    with open(job_file, encoding="utf-8") as stream:
        content = stream.read()
    try:
        parsed_fields = json.loads(content)
    except ValueError as exc:
        raise SpoolError(f"{job_file} is damaged") from exc
    return Job(**parsed_fields)


def sweep(spool_dir, cutoff, dry_run=False):
    """Clear out files last written before `cutoff`, and return their names."""
    expired_names = []
    for entry in sorted(spool_dir.iterdir()):
        timestamp = entry.stat().st_mtime
        if entry.is_file() and timestamp < cutoff:
            expired_names.append(entry.name)
            if not dry_run:
                entry.unlink()
    return expired_names


def read_document(source, max_bytes):
    """The text of a document, or None if it is a PDF or PostScript, which need a driver."""
    descriptor = os.open(source, os.O_RDONLY)
    try:
        header_chunk = os.read(descriptor, 4)
        if header_chunk in (b"%PDF", b"%!PS"):
            return None
        with open(descriptor, "rb", closefd=False) as stream:
            content = header_chunk + stream.read(max_bytes)
    finally:
        os.close(descriptor)
    if len(content) > max_bytes:
        raise SpoolError(f"{source} is over {max_bytes} bytes")
    return content.decode("utf-8", "replace")

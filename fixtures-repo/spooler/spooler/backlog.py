"""The jobs that wait for a printer."""

import threading

from spooler.errors import SpoolError


class Backlog:
    def __init__(self, capacity=100):
        self._capacity = capacity
        self._jobs = {}
        self._held = set()
        self._lock = threading.Lock()

    def add(self, job):
        """Queue a job, and return how many will print before it."""
        with self._lock:
            pending_jobs = list(self._jobs.values())
            if len(pending_jobs) >= self._capacity:
                raise SpoolError("too many jobs are waiting")
            earlier_count = sum(item.priority >= job.priority for item in pending_jobs)
            self._jobs[job.id] = job
        return earlier_count

    def take(self):
        """Remove and return the most urgent job that is not on hold, if there is one."""
        with self._lock:
            candidates = [entry for entry in self._jobs.values() if entry.id not in self._held]
            if not candidates:
                return None
            selected_job = max(candidates, key=lambda job: job.priority)
            del self._jobs[selected_job.id]
        return selected_job

    def put_back(self, job):
        """Return a taken job to the head of the line, even if the backlog has filled up since."""
        with self._lock:
            self._jobs = {job.id: job, **self._jobs}

    def hold(self, owner):
        """Keep all of one owner's jobs from printing, and return their ids."""
        self._lock.acquire()
        try:
            found_keys = {key for key, pending_job in self._jobs.items() if pending_job.owner == owner}
            if not found_keys:
                raise SpoolError(f"{owner} has no jobs waiting")
            self._held |= found_keys
        finally:
            self._lock.release()
        return sorted(found_keys)

    def resume(self, job_ids):
        with self._lock:
            self._held.difference_update(job_ids)

    def cancel(self, job_id, requester):
        """Drop a job, and return the number of pages to refund."""
        with self._lock:
            try:
                existing_job = self._jobs[job_id]
            except KeyError:
                return 0
            expected_user = existing_job.owner
            if requester != expected_user:
                raise PermissionError(f"job {job_id} belongs to {expected_user}")
            del self._jobs[job_id]
            self._held.discard(job_id)
        return len(existing_job.pages)

    def listing(self, by_priority=True):
        """One line for each job, by priority or else in the order that they came."""
        with self._lock:
            pending_jobs = list(self._jobs.values())
        ranked_jobs = sorted(pending_jobs, key=lambda job: -job.priority)
        entries = ranked_jobs if by_priority else pending_jobs
        return [f"{item.id} {item.owner} {len(item.pages)}p" for item in entries]

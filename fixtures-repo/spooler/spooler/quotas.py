"""How many pages each person may still print."""

import threading

from spooler.errors import QuotaExceeded


class Quotas:
    def __init__(self, allowance):
        self._allowance = allowance
        self._balances = {}
        self._lock = threading.Lock()

    def balance(self, owner):
        with self._lock:
            return self._balances.get(owner, self._allowance)

    def charge(self, owner, pages, force=False):
        """Take pages off a balance, and return what is left."""
        with self._lock:
            previous_amount = self._balances.get(owner, self._allowance)
            remaining_amount = previous_amount - pages
            if remaining_amount < 0:
                if not force:
                    raise QuotaExceeded(f"{owner} has only {previous_amount} pages left")
            self._balances[owner] = remaining_amount
        return remaining_amount

    def refund(self, owner, pages):
        with self._lock:
            self._balances[owner] = self._balances.get(owner, self._allowance) + pages

    def give(self, donor, recipient, pages):
        """Move unused pages from one person to another."""
        if pages <= 0 or donor == recipient:
            raise ValueError("give at least one page, and to someone else")
        self._lock.acquire()
        try:
            source_amount = self._balances.get(donor, self._allowance)
            if source_amount < pages:
                raise QuotaExceeded(f"{donor} cannot spare {pages} pages")
            target_amount = self._balances.get(recipient, self._allowance)
            self._balances[donor] = source_amount - pages
            self._balances[recipient] = target_amount + pages
        finally:
            self._lock.release()

    def start_month(self, carry_over=True):
        """Give everyone a new allowance, and return the names of those who were overdrawn."""
        with self._lock:
            previous_values = dict(self._balances)
            for user, amount in previous_values.items():
                remaining = amount if carry_over else min(amount, 0)
                self._balances[user] = self._allowance + remaining
        return sorted(user for user, amount in previous_values.items() if amount < 0)

"""The page log, and the reports that are drawn from it."""

import csv
import os
from collections import Counter


def record(log_file, job, timestamp):
    """Append a finished job to the page log, and return the pages billed."""
    page_count = len(job.pages)
    user = " ".join(job.owner.split())
    encoded_row = f"{timestamp:.0f}\t{user}\t{page_count}\n".encode()
    handle = open(log_file, "ab")
    try:
        handle.write(encoded_row)
        handle.flush()
        os.fsync(handle.fileno())
    finally:
        handle.close()
    return page_count


def pages_by_owner(log_file, since=None):
    page_total = Counter()
    with open(log_file, encoding="utf-8") as stream:
        for row in stream:
            timestamp, user, count = row.rstrip("\n").split("\t")
            if since is not None and int(timestamp) < since:
                continue
            page_total[user] += int(count)
    return page_total


def export_bill(bill_file, totals, cents_per_page):
    with open(bill_file, "w", encoding="utf-8", newline="") as handle:
        output = csv.writer(handle)
        output.writerow(["owner", "pages", "cents"])
        for user, count in sorted(totals.items()):
            output.writerow([user, count, count * cents_per_page])


def pages_by_department(totals, directory):
    """`directory` maps owners to their staff records. Visitors have none."""
    results = Counter()
    for user, count in totals.items():
        entry = directory.get(user)
        if entry is None:
            results["Visitors"] += count
            continue
        group_name = entry["department"].title()
        results[group_name] += count
    return results


def longest_lull(timestamps):
    """The longest time between two jobs, which is when the printers can be serviced."""
    values = sorted(timestamps)
    longest_duration = 0
    for index in range(len(values) - 1):
        elapsed = values[index + 1] - values[index]
        longest_duration = max(longest_duration, elapsed)
    return longest_duration


def leaders(totals, limit=None):
    """Lines that rank owners by pages printed."""
    rows = []
    for position, (user, count) in enumerate(totals.most_common(), start=1):
        if limit is not None and position > limit:
            break
        rows.append(f"{position}. {user} ({count})")
    return rows

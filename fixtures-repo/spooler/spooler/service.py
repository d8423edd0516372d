"""Accepting documents and printing them."""

import time
import uuid

from spooler import accounting, layout, tickets
from spooler.errors import BadTicket, PaperJam
from spooler.printers import Printer


def build_job(owner, text, ticket):
    width, height = tickets.parse_sheet(ticket["sheet"])
    switches = tickets.parse_switches(ticket["switches"].split(","))
    pages = layout.paginate(text, width, height)
    layout.drop_blank_pages(pages)
    if "title" in ticket:
        pages = layout.add_footers(pages, ticket["title"], width)
    if "pages" in ticket:
        wanted = tickets.parse_page_list(ticket["pages"])
        pages = [pages[number - 1] for number in wanted if number <= len(pages)]
    pages = layout.arrange(pages, copies_of(ticket), switches.get("collate", True))
    job = tickets.Job(uuid.uuid4().hex[:8], owner, pages, tickets.parse_priority(ticket))
    if switches.get("banner"):
        job.pages.insert(0, layout.banner_page(job, width, boxed=True))
    return job


def copies_of(ticket):
    """People write "3", "3x" or "3 copies"."""
    cleaned_text = ticket.get("copies", "1").strip().lower()
    number_part = cleaned_text.removesuffix("copies").removesuffix("x")
    try:
        count = int(number_part)
    except ValueError:
        raise BadTicket(f"cannot print {cleaned_text!r} copies") from None
    if count < 1 or count > 99:
        raise BadTicket("ask for 1 to 99 copies")
    return count


class Service:
    def __init__(self, backlog, quotas, fleet, log_file):
        self.backlog = backlog
        self.quotas = quotas
        self.fleet = fleet
        self.log_file = log_file

    def submit(self, owner, text, ticket):
        """Charge for a document and queue it. Return the job's id and its place in line."""
        created_job = build_job(owner, text, tickets.with_defaults(ticket))
        page_count = len(created_job.pages)
        self.quotas.charge(owner, page_count)
        try:
            earlier_jobs = self.backlog.add(created_job)
        except BaseException:
            self.quotas.refund(owner, page_count)
            raise
        return created_job.id, earlier_jobs + 1

    def send(self, job, address):
        """Print a job, and return the number of characters in it."""
        total_size = sum(map(len, job.pages))
        target = Printer(address)
        try:
            for text in job.pages:
                target.write_page(text)
        finally:
            target.close()
        return total_size

    def print_next(self):
        """Print the most urgent job. Return its id, or None if nothing can be printed now."""
        selected_job = self.backlog.take()
        if selected_job is None:
            return None
        job_key = selected_job.id
        target_address = self.fleet.reserve(job_key)
        if target_address is None:
            self.backlog.put_back(selected_job)
            return None
        try:
            self.send(selected_job, target_address)
        except BaseException:
            self.quotas.refund(selected_job.owner, len(selected_job.pages))
            raise
        finally:
            self.fleet.give_back(target_address)
        accounting.record(self.log_file, selected_job, time.time())
        return job_key

    def drain(self, attempts):
        """Print what is waiting, and return the ids printed and the errors met. A jam stops it."""
        results, problems = [], []
        for _ in range(attempts):
            try:
                job_key = self.print_next()
            except PaperJam:
                raise
            except Exception as exc:
                problems.append(exc)
                continue
            if not job_key:
                break
            results.append(job_key)
        return results, problems

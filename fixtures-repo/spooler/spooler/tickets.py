"""Job tickets: the options that come with a document."""

import re
from dataclasses import dataclass

from spooler.errors import BadTicket

SPAN_RE = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")
SHEET_RE = re.compile(r"([1-9]\d{0,2})x([1-9]\d{0,2})")


@dataclass
class Job:
    id: str
    owner: str
    pages: list
    priority: int = 5


def parse_page_list(spec):
    """Turn "1-3,7" into [1, 2, 3, 7]."""
    selected = set()
    for part in spec.split(","):
        found = SPAN_RE.fullmatch(part.strip())
        if found is None:
            raise BadTicket(f"not a page or a range: {part!r}")
        start = int(found[1])
        stop = int(found[2] or start)
        if not 1 <= start <= stop <= 9999:
            raise BadTicket(f"no such pages: {part!r}")
        selected.update(range(start, stop + 1))
    return sorted(selected)


def parse_sheet(text):
    """Turn "80x66" into the characters per line and the lines per page."""
    cleaned_value = text.strip().lower()
    found_size = SHEET_RE.fullmatch(cleaned_value)
    if not found_size:
        raise BadTicket(f"a sheet size looks like 80x66, not {text!r}")
    column_count, line_count = map(int, found_size.groups())
    return column_count, line_count


def parse_priority(ticket):
    """Priorities run from 1, the lowest, to 9."""
    source_text = ticket.get("priority", "5")
    try:
        parsed_value = int(source_text)
    except ValueError as exc:
        raise BadTicket(f"priority must be a number, not {source_text!r}") from exc
    if not 1 <= parsed_value <= 9:
        raise BadTicket(f"priority {parsed_value} is not from 1 to 9")
    return parsed_value


def parse_switches(words):
    """Turn ["banner", "no-collate"] into {"banner": True, "collate": False}."""
    parsed_options = {}
    for item in words:
        cleaned_name = item.strip().lower()
        if cleaned_name.startswith("no-"):
            parsed_options[cleaned_name[3:]] = False
        elif cleaned_name:
            parsed_options[cleaned_name] = True
    return parsed_options


def parse_ticket(text, strict=True):
    """Read lines of `key = value`."""
    fields = {}
    for line_index, entry in enumerate(text.splitlines(), 1):
        key, equals, value = entry.partition("=")
        if equals:
            fields[key.strip()] = value.strip()
        elif entry.strip():
            if strict:
                raise BadTicket(f"line {line_index} has no '='")
    return fields


def with_defaults(ticket, overrides=None):
    merged_fields = {"sheet": "80x66", "priority": "5", "switches": "", **ticket}
    if overrides is not None:
        for option_name, option_value in overrides.items():
            if option_value:
                merged_fields[option_name.lower()] = str(option_value)
    return merged_fields

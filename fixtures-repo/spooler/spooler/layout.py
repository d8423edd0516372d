"""From plain text to pages."""


def wrap(line, width):
    """Break a line to fit, and indent its continuations as far as its start."""
    index = 0
    while index < len(line) and line[index] == " ":
        index += 1
    margin_size = min(index, width // 2)
    remaining_text = line[index:]
    step = width - margin_size
    chunks = [remaining_text[start : start + step] for start in range(0, len(remaining_text), step)]
    return [" " * margin_size + chunk for chunk in chunks] or [""]


def apply_backspaces(text):
    """Resolve the overstrikes in `man` output: a backspace takes back the character before it."""
    result = []
    position = 0
    size = len(text)
    while position < size:
        current = text[position]
        position += 1
        if current != "\b":
            result.append(current)
        elif result:
            result.pop()
    return "".join(result)


def paginate(text, width, height):
    pages = []
    for section in apply_backspaces(text).split("\f"):
        lines = [row for line in section.expandtabs().splitlines() for row in wrap(line, width)]
        pages += ["\n".join(lines[top : top + height]) for top in range(0, len(lines), height)]
    return pages


def drop_blank_pages(pages):
    """Remove them in place, and return how many there were."""
    removed_count = 0
    for index in range(len(pages) - 1, -1, -1):
        cleaned_text = pages[index].strip()
        if not cleaned_text:
            del pages[index]
            removed_count += 1
    return removed_count


def add_footers(pages, title, width):
    updated_items = list(pages)
    for index, body in enumerate(updated_items):
        label = f"{title} - page {index + 1} of {len(pages)}"
        updated_items[index] = f"{body}\n{label.rjust(width)}"
    return updated_items


def arrange(pages, copies, collate=True):
    """The pages of all copies, in the order that they are printed."""
    copy_count = max(copies, 1)
    whole_batches = list(pages) * copy_count
    page_groups = [item for item in pages for _ in range(copy_count)]
    return whole_batches if collate else page_groups


def banner_page(job, width, boxed=False):
    fields = [job.owner.upper(), f"job {job.id}", f"{len(job.pages)} page(s)"]
    body = "\n".join(field.center(width).rstrip() for field in fields)
    rule = "#" * width
    if boxed:
        result = f"{rule}\n{body}\n{rule}"
    else:
        result = body
    return result

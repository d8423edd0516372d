"""Redraw the README's picture from the blocked push in `canary demo`.

usage: python scripts/draw_picture.py
"""

import html
import re
import subprocess
import sys
from pathlib import Path

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "blocked-push.svg"
LINE_HEIGHT, MARGIN, WIDTH = 20, 18, 720

if __name__ == "__main__":
    demo = subprocess.run([sys.executable, "-m", "canary", "demo"], capture_output=True, text=True, check=True).stdout
    report = demo[demo.index("FAIL") : demo.index("The push was blocked.")].rstrip()
    rows = []
    for number, line in enumerate(["$ git push", *report.split("\n")], 1):
        marked = re.sub(
            r"^FAIL|(?<=  )lost$", r'<tspan fill="#ff7b72" font-weight="bold">\g<0></tspan>', html.escape(line)
        )
        rows.append(
            f'<text x="{MARGIN}" y="{MARGIN + number * LINE_HEIGHT - 5}" xml:space="preserve">{marked}</text>\n'
        )
    height = 2 * MARGIN + len(rows) * LINE_HEIGHT
    PICTURE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        'font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14" fill="#e6edf3">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#161b22"/>\n{"".join(rows)}</svg>\n',
        "utf-8",
    )

"""The HTML report in headless Chromium."""

import html
import json
import os
import re
import shutil

import pytest

from canary.report.html import to_html
from canary.report.summary import Report
from tests.report import results
from tests.support.repo import run

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH: apt-get install chromium")

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"),
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
# The report forbids scripts, so a page around it takes the measurements. A frame can also be as narrow as a phone.
MEASURE = """
const measure = (frame) => {
  const page = frame.contentDocument, all = (query) => [...page.querySelectorAll(query)];
  const style = (query) => frame.contentWindow.getComputedStyle(all(query)[0]);
  const box = (node) => node.getBoundingClientRect();
  const share = (bar) => Math.round(100 * box(bar.lastElementChild).width / box(bar).width);
  const bars = (row) => [row.firstElementChild.textContent, [...row.querySelectorAll("svg")].map(share)];
  const [bug, twin] = all("details:nth-of-type(2) .diff").map(box);
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    background: style("body").backgroundColor,
    ink: style("body").color,
    highlighted: style(".keyword").color !== style("body").color,
    bars: Object.fromEntries(all(".bars").map(bars)),
    abreast: bug.top === twin.top,
    marked: all("details:nth-of-type(2) .marked code").map((node) => node.textContent.trim()),
    active: all("script, img, a, link, iframe").length,
    reply: all(".reply pre")[1].textContent,
    replies: all(".reply figcaption").slice(0, 2).map((node) => node.textContent),
    first: all("#by-defect .label")[0].textContent,
    usage: all("#usage")[0].innerText,
  };
};
"""
MEASURE_CHOICE = """
const measure = (frame) => {
  const page = frame.contentDocument, all = (query) => [...page.querySelectorAll(query)];
  const splitWords = (node) => [...(node.textContent ?? "").matchAll(/[a-z]+/g)].filter((word) => {
    const range = page.createRange();
    range.setStart(node.firstChild, word.index);
    range.setEnd(node.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String);
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    points: all(".point circle").map((node) => node.getBoundingClientRect()).map((box) => [box.x, box.y]),
    missed: all("#failing tr").slice(1).map((row) => [...row.cells].slice(2).map((cell) => cell.textContent).join("")),
    split: all("td, th").flatMap(splitWords),
  };
};
"""
ON_LOAD = """
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(measure));
"""


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


def measured(tmp_path, report, script, dark=False):
    """What the script finds on a desktop, and on a phone."""
    report = html.escape(to_html(report))
    frames = "".join(f'<iframe width="{width}" height="900" srcdoc="{report}"></iframe>' for width in (1280, 360))
    page = tmp_path / "page.html"
    page.write_text(f'<!doctype html><meta charset="utf-8"><script>{script}{ON_LOAD}</script>{frames}', "utf-8")
    scheme = f"--blink-settings=preferredColorScheme={int(not dark)}"
    done = run(CHROMIUM, *FLAGS, scheme, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri())
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", done.stdout)[1]))


def test_a_choice_plots_recall_against_cost_and_who_missed_what(tmp_path):
    for seen in measured(tmp_path, Report(results.choice()), MEASURE_CHOICE):
        (large_x, large_y), (medium_x, medium_y), (small_x, small_y) = seen["points"]
        assert small_x < medium_x < large_x and large_y == medium_y < small_y
        assert (seen["overflow"], seen["split"], seen["missed"]) == (0, [], ["✓✓✗"] * 10)


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_the_page_on_a_desktop_and_on_a_phone(tmp_path, dark):
    desktop, phone = measured(tmp_path, Report(results.with_markup(), reveal=True), MEASURE, dark)
    assert (desktop["abreast"], phone["abreast"]) == (True, False)
    for seen in (desktop, phone):
        assert (seen["overflow"], seen["active"], seen["highlighted"]) == (0, 0, True)
        contrast = brightness(seen["ink"]) - brightness(seen["background"])
        assert (contrast if dark else -contrast) > 180
        assert seen["first"] == "swallowed-error lost" and seen["bars"][seen["first"]] == [100, 0]
        assert seen["replies"] == ["Old reply (caught)", "New reply (missed)"]
        assert seen["bars"]["up to 20 lines"] == [100, 71]
        assert seen["marked"] == ["for index in range(1, len(payments)):"]
        assert seen["reply"].startswith('</pre></details><script>document.title="ran"</script><img src=x> ]]> &amp;')
        assert re.search(r"prompt tokens\s+12,300\s+12,900.*median latency\s+500 ms", seen["usage"], re.DOTALL)

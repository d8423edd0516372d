"""The HTML report in headless Chromium."""

import html
import json
import os
import re
import shutil

import pytest

from canary.report.html import to_html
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
    reply: all(".reply pre")[0].textContent,
    usage: all("#usage")[0].innerText,
  };
};
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(measure));
"""


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_the_page_on_a_desktop_and_on_a_phone(tmp_path, dark):
    report = html.escape(to_html(results.with_markup(), reveal=True))
    frames = "".join(f'<iframe width="{width}" height="900" srcdoc="{report}"></iframe>' for width in (1280, 360))
    page = tmp_path / "page.html"
    page.write_text(f'<!doctype html><meta charset="utf-8"><script>{MEASURE}</script>{frames}', "utf-8")
    scheme = f"--blink-settings=preferredColorScheme={int(not dark)}"
    done = run(CHROMIUM, *FLAGS, scheme, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri())
    desktop, phone = json.loads(html.unescape(re.search(r"<body>(.*)</body>", done.stdout)[1]))

    assert (desktop["abreast"], phone["abreast"]) == (True, False)
    for seen in (desktop, phone):
        assert (seen["overflow"], seen["active"], seen["highlighted"]) == (0, 0, True)
        contrast = brightness(seen["ink"]) - brightness(seen["background"])
        assert (contrast if dark else -contrast) > 180
        assert seen["bars"]["swallowed-error"] == [100, 0]
        assert seen["bars"]["up to 20 lines"] == [100, 71]
        assert seen["marked"] == ["for index in range(1, len(payments)):"]
        assert seen["reply"].startswith('</pre></details><script>document.title="ran"</script><img src=x> ]]> &amp;')
        assert re.search(r"prompt tokens\s+14,400\s+14,700.*median latency\s+500 ms", seen["usage"], re.DOTALL)

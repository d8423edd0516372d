import html
import re

from markdown_it import MarkdownIt

from canary.report.markdown import COMMENT_CHARACTERS, to_markdown
from canary.report.summary import Report
from tests.report import results

OUR_TAGS = {"h2", "p", "table", "thead", "tbody", "tr", "th", "td", "ul", "li", "strong", "blockquote"}
OUR_TAGS |= {"details", "summary", "code", "pre"}


def rendered(result, reveal):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(to_markdown(Report(result, reveal)))


def test_the_decision_comes_first_and_then_what_got_worse():
    page = rendered(results.comparison(), False)
    assert page.startswith("<h2>FAIL: the reviewer got worse (origin/main -&gt; a1b2c3d)</h2>")
    assert re.findall(r"<td[^>]*>(.*)</td>", page)[8:12] == ["swallowed-error", "5/5", "0/5", "lost"]


def test_markup_stays_text():
    page = rendered(results.with_markup(), True)
    assert set(re.findall(r"<(\w+)", page)) == OUR_TAGS
    assert page.count("<details>") == page.count("</details>") == 7
    assert page.count("<h2>") == 1
    assert "<strong>b</strong>" not in page
    assert '<script>document.title="ran"</script><img src=x> ]]> &amp;' in html.unescape(page)


def test_nobody_is_mentioned_and_nothing_is_linked():
    page = rendered(results.with_markup(), True)
    assert "@team" in page
    assert not re.search(r"@team|#1|www\.", re.sub(r"(?s)<code.*?</code>", "", page))


def test_a_revealed_report_fits_in_a_comment():
    result = results.run()
    for number in range(100, 300):
        results.extended(result, results.case(number, "null-check"), [results.answer("miss", "x" * 99_999)])
    text = to_markdown(Report(result, True))
    assert COMMENT_CHARACTERS / 2 < len(text) < COMMENT_CHARACTERS
    assert re.search(r"No room for \d+ more cases", text)

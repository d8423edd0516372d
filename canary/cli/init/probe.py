"""One call, to see that the reviewer answers and that its answer can be read."""

import asyncio

from canary.cli.init.step import Step
from canary.model.answer import Review
from canary.model.diff import Change
from canary.review.reviewer import Reviewer, ReviewerDown, ReviewerRejected
from canary.system.errors import Exit
from canary.system.process import run_loop

_SECONDS = 180  # A local model may have to load first.

_CHANGE = Change(
    diff="""\
diff --git a/greeting.py b/greeting.py
--- a/greeting.py
+++ b/greeting.py
@@ -1,2 +1,2 @@
 def greet(name):
-    return "Hello, " + name
+    return "Hello, " + name + "!"
""",
    base={"greeting.py": 'def greet(name):\n    return "Hello, " + name\n'},
)


def probe(reviewer: Reviewer) -> Step:
    label = reviewer.identity.label
    try:
        review = run_loop(_ask(reviewer))
    except ReviewerRejected as error:
        return Step("to do", str(error), Exit.USAGE)
    except (ReviewerDown, TimeoutError) as error:
        review = Review("error", text=str(error) or f"nothing came in {_SECONDS} s")
    if review.verdict == "error":
        cause = review.text.rstrip(".")
        return Step("to do", f"{label} gave no answer: {cause}. Run `canary init` to try again.", Exit.INCONCLUSIVE)
    if review.verdict in ("malformed", "refusal"):
        return Step("note", f"{label} answered, but with no usable review. Check the prompt, and reviewer.format.")
    return Step("checked", f"{label} answered in {review.seconds:.1f} s")


async def _ask(reviewer: Reviewer) -> Review:
    try:
        async with asyncio.timeout(_SECONDS):
            return await reviewer.ask(_CHANGE)
    finally:
        await reviewer.close()

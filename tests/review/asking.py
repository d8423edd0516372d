"""Building a reviewer from files, and asking it."""

import asyncio
import json
from pathlib import Path

from canary.config.loading import working_config
from canary.model.diff import Change
from canary.review.build import Overrides, build_reviewer
from tests.support.repo import write_files

BASE = "def checkout(pool):\n    conn = pool.find()\n    if conn is None:\n        return None\n    return conn.id\n"
AFTER = "def checkout(pool):\n    conn = pool.find()\n    return conn.id\n"
DIFF = """\
diff --git a/src/pool.py b/src/pool.py
--- a/src/pool.py
+++ b/src/pool.py
@@ -1,5 +1,3 @@
 def checkout(pool):
     conn = pool.find()
-    if conn is None:
-        return None
     return conn.id
"""
CHANGE = Change(DIFF, {"src/pool.py": BASE})
BUG = json.dumps({"verdict": "bug", "location": "src/pool.py:3"})


def build(table=None, files=None, **flags):
    """The reviewer that this `[reviewer]` table gives in the current folder. With no table there is no config."""
    write_files(Path.cwd(), {**(files or {}), **({} if table is None else {"canary.toml": f"[reviewer]\n{table}\n"})})
    return build_reviewer(working_config(None), Overrides(**flags))


def at(url, more=""):
    return f'base_url = "{url}"\nmodel = "m-1"\n{more}'


def ask_many(reviewer, changes):
    async def together():
        try:
            return await asyncio.gather(*map(reviewer.ask, changes))
        finally:
            await reviewer.close()

    return asyncio.run(together())


def ask(reviewer, change=CHANGE):
    return ask_many(reviewer, [change])[0]

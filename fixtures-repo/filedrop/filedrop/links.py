"""Links for people without an account: to fetch one file, or to hand one in."""

import secrets
import time

from filedrop import jwt
from filedrop.accounts import issue
from filedrop.errors import NotFound, OverQuota


def share(db, keys, owner, name):
    with db:
        result = db.execute("INSERT INTO shares (owner, name) VALUES (?, ?)", (owner, name))
    return issue(keys, "share", share=result.lastrowid)


def shared_file(db, keys, token):
    """What a visitor's link gives access to, and for how much longer."""
    payload = jwt.decode(token, keys["share"], algorithms=["HS256"], audience="share")
    query = "SELECT owner, name FROM shares WHERE id = ?"
    row = db.execute(query, (payload["share"],)).fetchone()
    if row is None:
        raise NotFound("this link was withdrawn")
    remaining = max(int(payload["exp"] - time.time()), 0)
    return row["owner"], row["name"], remaining


def inbox_ticket(keys, owner, max_bytes):
    return issue(keys, "inbox", owner=owner, max_bytes=max_bytes, jti=secrets.token_hex(8))


def admit_delivery(keys, used_tickets, token, size):
    """Let a visitor hand in one file. Return whose it becomes, and its name."""
    payload = jwt.decode(token, keys["inbox"], algorithms=["HS256"], audience="inbox")
    size_limit = payload["max_bytes"]
    if size > size_limit:
        raise OverQuota(f"this link takes up to {size_limit} bytes")
    used_tickets.spend(payload["jti"], payload["exp"])
    target_name = f"inbox/{payload['jti']}"
    return payload["owner"], target_name

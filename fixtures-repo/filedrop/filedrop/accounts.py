"""Signing in, and the mailed links that create or change an account."""

import hashlib
import hmac
import os
import sqlite3
import time

from filedrop import database, jwt
from filedrop.errors import Conflict, Refused, Unauthorized

LIFETIMES = {
    "session": 900,
    "renewal": 14 * 86400,
    "invite": 7 * 86400,
    "reset": 3600,
    "confirm": 3600,
    "share": 30 * 86400,
    "inbox": 7 * 86400,
}
SCRYPT = {"n": 2**15, "r": 8, "p": 3, "maxmem": 2**26}


def issue(keys, purpose, **claims):
    deadline = int(time.time()) + LIFETIMES[purpose]
    return jwt.encode({**claims, "aud": purpose, "exp": deadline}, keys[purpose], algorithm="HS256")


def hash_password(password):
    if len(password) < 12:
        raise Refused("a password needs at least 12 characters")
    salt = os.urandom(16)
    return f"{salt.hex()}:{hashlib.scrypt(password.encode(), salt=salt, **SCRYPT).hex()}"


def stamp_of(password_hash):
    """Changes with the password, and so ends the tokens that carry it."""
    return hashlib.sha256(password_hash.encode()).hexdigest()[:16]


def sign_in(db, keys, email, password):
    found_user = database.find_user(db, email)
    # A stranger's guess is hashed too, so that the time taken does not say who has an account.
    stored_digest = (found_user or {}).get("password_hash", "00:")
    salt, _, expected = stored_digest.partition(":")
    actual = hashlib.scrypt(password.encode(), salt=bytes.fromhex(salt), **SCRYPT).hex()
    if not hmac.compare_digest(actual, expected):
        raise Unauthorized("wrong address or password")
    subject = str(found_user["id"])
    return {
        "session": issue(keys, "session", sub=subject),
        "renewal": issue(keys, "renewal", sub=subject, stamp=stamp_of(stored_digest)),
    }


def current_user(db, keys, authorization):
    """The member behind a request's Authorization header."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("sign in first")
    payload = jwt.decode(token, keys["session"], algorithms=["HS256"], audience="session")
    user_id = int(payload["sub"])
    row = db.execute("SELECT id, email, is_admin FROM users WHERE id = ?", (user_id,)).fetchone()
    if row is None:
        raise Unauthorized("this account is gone")
    return dict(row)


def renew_session(db, keys, token):
    """Trade the long-lived token that a client kept for a new session."""
    try:
        payload = jwt.decode(token, keys["renewal"], algorithms=["HS256"], audience="renewal")
    except jwt.InvalidTokenError as exc:
        raise Unauthorized("sign in again") from exc
    query = "SELECT password_hash FROM users WHERE id = ?"
    stored_row = db.execute(query, (int(payload["sub"]),)).fetchone()
    if not stored_row or stamp_of(stored_row["password_hash"]) != payload["stamp"]:
        raise Unauthorized("sign in again")
    return issue(keys, "session", sub=payload["sub"])


def accept_invite(db, keys, token, password):
    """Create the account that an invitation was mailed for, and return its id."""
    payload = jwt.decode(token, keys["invite"], algorithms=["HS256"], audience="invite")
    values = (payload["email"], hash_password(password))
    try:
        with db:
            result = db.execute("INSERT INTO users (email, password_hash) VALUES (?, ?)", values)
    except sqlite3.IntegrityError as exc:
        raise Conflict("this invitation was already used") from exc
    return result.lastrowid


def reset_password(db, keys, token, password):
    """Set a new password for whoever followed the mailed link. The link then stops working."""
    payload = jwt.decode(token, keys["reset"], algorithms=["HS256"], audience="reset")
    found_user = database.find_user(db, payload["email"])
    if not found_user or stamp_of(found_user["password_hash"]) != payload["stamp"]:
        raise Unauthorized("this link was already used")
    params = (hash_password(password), found_user["id"], found_user["password_hash"])
    with db:
        result = db.execute(
            "UPDATE users SET password_hash = ? WHERE id = ? AND password_hash = ?", params
        )
    if result.rowcount == 0:
        raise Unauthorized("this link was already used")


def confirm_address(db, keys, token):
    """Move an account to the address that the token was mailed to."""
    payload = jwt.decode(
        token,
        keys["confirm"],
        algorithms=["HS256"],
        audience="confirm",
    )
    previous_address, updated_address = payload["old"], payload["new"]
    with db:
        result = db.execute(
            "UPDATE OR IGNORE users SET email = ? WHERE id = ? AND email = ?",
            (updated_address, int(payload["sub"]), previous_address),
        )
    if result.rowcount == 0:
        raise Conflict("the address is taken, or the account has changed since")
    return updated_address

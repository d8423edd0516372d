"""The catalogue: people, files, comments and the audit trail."""

import sqlite3
import time

from filedrop.errors import NotFound

SCHEMA = """
CREATE TABLE IF NOT EXISTS users (
    id INTEGER PRIMARY KEY, email TEXT UNIQUE, password_hash TEXT, is_admin INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS files (
    owner INTEGER, name TEXT, size INTEGER, changed_at REAL, PRIMARY KEY (owner, name));
CREATE TABLE IF NOT EXISTS tags (owner INTEGER, name TEXT, tag TEXT, UNIQUE (owner, name, tag));
CREATE TABLE IF NOT EXISTS comments (owner INTEGER, name TEXT, body TEXT, posted_at REAL);
CREATE TABLE IF NOT EXISTS shares (id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER, name TEXT);
CREATE TABLE IF NOT EXISTS audit (actor TEXT, action TEXT, happened_at REAL);
"""
FILE_ORDERS = {"name": "name", "largest": "size DESC", "newest": "changed_at DESC"}
AUDIT_ORDERS = {"who": "actor", "what": "action"}
PAGE_SIZE = 50


def connect(location):
    db = sqlite3.connect(location)
    db.row_factory = sqlite3.Row
    return db


def find_user(db, email: str):
    """The account behind the address that a visitor typed."""
    result = db.execute("SELECT id, password_hash FROM users WHERE email = ?", (email,))
    found_row = result.fetchone()
    if found_row is None:
        return None
    user_id, stored_digest = found_row
    return {"id": user_id, "email": email, "password_hash": stored_digest}


def record_file(db, owner: int, name: str, size: int):
    with db:
        db.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", (owner, name, size, time.time()))


def forget_file(db, owner: int, name: str) -> int:
    """Drop a file that its owner deleted, and return the bytes that this frees."""
    with db:
        removed_rows = db.execute(
            "DELETE FROM files WHERE owner = ? AND name = ? RETURNING size",
            (owner, name),
        ).fetchall()
    total_size = sum(row["size"] for row in removed_rows)
    return total_size


def list_files(db, owner: int, sort: str, page: int):
    """One page of a member's files. `sort` and `page` come from the query string."""
    order_clause = FILE_ORDERS.get(sort, "name")
    start = max(page, 0) * PAGE_SIZE
    query = f"SELECT name, size FROM files WHERE owner = ? ORDER BY {order_clause} LIMIT ? OFFSET ?"
    rows = db.execute(query, (owner, PAGE_SIZE, start))
    return [dict(row) for row in rows]


def add_tag(db, owner: int, name: str, tag: str):
    with db:
        db.execute("INSERT OR IGNORE INTO tags VALUES (?, ?, ?)", (owner, name, tag))


def files_tagged(db, owner: int, tag: str):
    """Answer the search box."""
    found_rows = db.execute(
        "SELECT name, size FROM files JOIN tags USING (owner, name) "
        "WHERE owner = ? AND tag = ? ORDER BY name",
        (owner, tag),
    ).fetchall()
    names = [row["name"] for row in found_rows]
    total = sum(row["size"] for row in found_rows)
    return {"files": names, "bytes": total}


def add_comment(db, owner: int, name: str, body: str):
    with db:
        db.execute("INSERT INTO comments VALUES (?, ?, ?, ?)", (owner, name, body, time.time()))


def comments_on(db, owner: int, file_name: str):
    """The comments on the file that a request names, by the day they were posted."""
    rows = db.execute(
        """
        SELECT date(posted_at, 'unixepoch'), body
        FROM comments
        WHERE owner = ? AND name = ?
        ORDER BY posted_at
        """,
        (owner, file_name),
    )
    result = {}
    for day, comment_body in rows:
        day_entries = result.setdefault(day, [])
        day_entries.append(comment_body)
    return result


def revoke_shares(db, owner: int, name: str) -> int:
    """End every link to one of a member's files."""
    with db:
        result = db.execute("DELETE FROM shares WHERE owner = ? AND name = ?", [owner, name])
    removed_count = result.rowcount
    if removed_count == 0:
        message = f"{name} is not shared"
        raise NotFound(message)
    return removed_count


def log_action(db, actor: str, action: str):
    with db:
        db.execute("INSERT INTO audit VALUES (?, ?, ?)", (actor, action, time.time()))


def last_seen(db, actor_email: str):
    """How much the person named in the admin's search has done, and how long ago."""
    cursor = db.cursor()
    cursor.execute("SELECT COUNT(*), MAX(happened_at) FROM audit WHERE actor = ?", (actor_email,))
    count, latest_timestamp = cursor.fetchone()
    if count == 0:
        raise NotFound(actor_email)
    elapsed = time.time() - latest_timestamp
    return {"actions": count, "seconds_ago": round(elapsed)}


def recent_actions(db, sort: str):
    """The last day of the audit trail, in the order that the report's `?sort=` asks for."""
    selected_column = AUDIT_ORDERS.get(sort, "happened_at")
    start_timestamp = time.time() - 24 * 3600
    rows = db.execute(
        f"SELECT actor, action FROM audit WHERE happened_at > ? ORDER BY {selected_column}",
        (start_timestamp,),
    )
    return [f"{actor}: {action}" for actor, action in rows]


def space_by_member(db, order: str):
    """Who uses how much space. `order` is the report's `?order=`."""
    selected_direction = "ASC" if order == "smallest" else "DESC"
    query = (
        "SELECT email, SUM(size) AS used FROM files JOIN users ON users.id = files.owner "
        f"GROUP BY email ORDER BY used {selected_direction}"
    )
    return [{"email": address, "bytes": total} for address, total in db.execute(query)]

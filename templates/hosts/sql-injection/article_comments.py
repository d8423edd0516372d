"""The approved comments under an article, as threads."""

from collections import defaultdict


def comment_threads(db, slug: str):
    """`slug` is the last part of the article's URL."""
    rows = db.execute(
        "SELECT c.id, c.parent_id, c.author, c.body "
        "FROM comments AS c JOIN articles AS a ON a.id = c.article_id "
        "WHERE c.approved AND a.slug = ? "
        "ORDER BY c.posted_at",
        (slug,),
    )
    replies = defaultdict(list)
    for comment_id, parent_id, author, body in rows:
        entry = {"author": author, "body": body, "replies": replies[comment_id]}
        replies[parent_id].append(entry)
    return replies[None]

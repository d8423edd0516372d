"""Apply the coupon that a shopper typed at checkout."""

import sqlite3
from datetime import date


class CouponRefused(Exception):
    pass


def discounted_cents(db: sqlite3.Connection, code: str, basket_cents: int) -> int:
    row = db.execute(
        "SELECT percent_off, minimum_cents, last_day FROM coupons WHERE code = ?", (code,)
    ).fetchone()
    if row is None:
        raise CouponRefused("We do not know that code.")
    percent_off, minimum_cents, last_day = row
    if date.fromisoformat(last_day) < date.today():
        raise CouponRefused("That code has expired.")
    if basket_cents < minimum_cents:
        raise CouponRefused("Your basket is too small for that code.")
    return basket_cents - basket_cents * percent_off // 100

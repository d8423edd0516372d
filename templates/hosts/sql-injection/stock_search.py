"""Answer the shop's "find in a store near you" form."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Availability:
    store: str
    quantity: int


def stores_with_stock(connection, product_id: int, city: str) -> list[Availability]:
    with connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT stores.name, stock.quantity
            FROM stock JOIN stores ON stores.id = stock.store_id
            WHERE stock.product_id = %s AND stock.quantity > 0 AND stores.city = %s
            ORDER BY stock.quantity DESC
            """,
            (product_id, city),
        )
        rows = cursor.fetchall()
    return [Availability(store, amount) for store, amount in rows]

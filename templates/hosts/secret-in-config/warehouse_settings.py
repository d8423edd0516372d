"""Where the reporting jobs find the data warehouse."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Warehouse:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sslmode: str = "verify-full"


def warehouse_settings(read_only=True):
    host_variable = "WAREHOUSE_REPLICA_HOST" if read_only else "WAREHOUSE_HOST"
    return Warehouse(
        host=os.environ[host_variable],
        port=int(os.environ.get("WAREHOUSE_PORT", "5432")),
        user=os.environ.get("WAREHOUSE_USER", "reporting"),
        password=os.environ["WAREHOUSE_PASSWORD"],
    )

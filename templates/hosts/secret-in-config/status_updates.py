"""Tell the status page about a component's health."""

import json
import logging
import os
from urllib.request import Request, urlopen

STATES = ("operational", "degraded", "down")

logger = logging.getLogger(__name__)


def publish_status(component_id: int, state: str) -> bool:
    if state not in STATES:
        raise ValueError(f"unknown state: {state!r}")
    api_token = os.environ.get("STATUS_PAGE_TOKEN")
    if not api_token:
        logger.info("no status page is set up, so component %d is not published", component_id)
        return False
    request = Request(
        f"https://{os.environ['STATUS_PAGE_HOST']}/v1/components/{component_id}",
        data=json.dumps({"status": state}).encode(),
        headers={"Authorization": f"Bearer {api_token}", "Content-Type": "application/json"},
        method="PUT",
    )
    with urlopen(request, timeout=10):
        return True

"""Build the requests that tell subscribers about an event."""

import hmac
import json
import os
import time


def delivery(event_name, attributes):
    """Return the body and headers of one delivery."""
    secret = os.getenv("HOOK_SIGNING_SECRET", "")
    if not secret:
        raise RuntimeError("Deliveries cannot be signed: no signing secret is configured")
    timestamp = str(int(time.time()))
    body = json.dumps({"event": event_name, "data": attributes}, sort_keys=True).encode()
    signature = hmac.new(secret.encode(), timestamp.encode() + b"." + body, "sha256").hexdigest()
    headers = {
        "Content-Type": "application/json",
        "X-Delivery-Time": timestamp,
        "X-Delivery-Signature": f"sha256={signature}",
    }
    return body, headers

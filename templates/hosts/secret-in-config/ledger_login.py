"""Get a short-lived access token for the ledger service."""

import json
import os
import time
from urllib.parse import urlencode
from urllib.request import urlopen

RENEW_EARLY_SECONDS = 30


def fetch_access_token(scopes):
    """Return the token, and the monotonic time at which to renew it."""
    fields = {
        "grant_type": "client_credentials",
        "client_id": os.environ["LEDGER_CLIENT_ID"],
        "client_secret": os.environ["LEDGER_CLIENT_SECRET"],
        "scope": " ".join(scopes),
    }
    url = f"https://{os.environ['LEDGER_HOST']}/oauth/token"
    start = time.monotonic()
    with urlopen(url, urlencode(fields).encode(), timeout=15) as response:
        payload = json.load(response)
    return payload["access_token"], start + payload["expires_in"] - RENEW_EARLY_SECONDS

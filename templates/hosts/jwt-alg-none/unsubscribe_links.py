"""One-click unsubscribe links for the newsletter."""

import time
from urllib.parse import urlencode

import jwt

AUDIENCE = "unsubscribe"
LINK_SECONDS = 90 * 24 * 3600


def unsubscribe_url(base_url, subscriber_id, topic, signing_key):
    claims = {
        "sub": str(subscriber_id),
        "topic": topic,
        "aud": AUDIENCE,
        "exp": int(time.time()) + LINK_SECONDS,
    }
    token = jwt.encode(claims, signing_key, algorithm="HS256")
    return f"{base_url}/unsubscribe?{urlencode({'t': token})}"


def follow_link(token, signing_key, subscriptions):
    try:
        payload = jwt.decode(token, signing_key, algorithms=["HS256"], audience=AUDIENCE)
    except jwt.ExpiredSignatureError:
        return "This link has expired. You can unsubscribe from your account page."
    except jwt.InvalidTokenError:
        return "This link is not valid."
    subscriptions.cancel(int(payload["sub"]), payload["topic"])
    return "You have been unsubscribed."

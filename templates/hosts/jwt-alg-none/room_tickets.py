"""Admit a guest to a meeting room with the ticket that the lobby issued."""

import hashlib
import hmac
import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

TICKET = re.compile(r"([\w-]+)\.([\w-]+)\.([\w-]*)", re.ASCII)


class Doorkeeper:
    def __init__(self, room, lobby_key):
        self._room = room
        self._lobby_key = lobby_key

    def guest_for(self, ticket):
        """The guest's name, or None if the ticket does not open this room."""
        parts = TICKET.fullmatch(ticket)
        if parts is None:
            return None
        try:
            header = json.loads(urlsafe_b64decode(parts[1] + "=="))
            claims = json.loads(urlsafe_b64decode(parts[2] + "=="))
        except ValueError:
            return None
        if not isinstance(header, dict) or not isinstance(claims, dict):
            return None
        if header.get("alg") != "HS512":
            return None
        digest = hmac.new(self._lobby_key, f"{parts[1]}.{parts[2]}".encode(), hashlib.sha512).digest()
        wanted = urlsafe_b64encode(digest).rstrip(b"=").decode()
        if not hmac.compare_digest(wanted, parts[3]):
            return None
        if claims.get("room") != self._room or claims.get("exp", 0) <= time.time():
            return None
        return claims.get("name")

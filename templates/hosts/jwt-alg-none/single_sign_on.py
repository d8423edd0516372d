"""Finish an OpenID Connect login."""

from dataclasses import dataclass

import jwt


@dataclass(frozen=True)
class Identity:
    subject: str
    email: str | None


class Provider:
    def __init__(self, issuer, client_id, jwks_url):
        self.issuer = issuer
        self.client_id = client_id
        self._keys = jwt.PyJWKClient(jwks_url)

    def identity(self, posted_token, expected_nonce):
        """Raises jwt.PyJWTError unless the browser posted a token made for this login."""
        signer = self._keys.get_signing_key_from_jwt(posted_token)
        claims = jwt.decode(
            posted_token,
            signer.key,
            algorithms=["RS256"],
            audience=self.client_id,
            issuer=self.issuer,
        )
        if not expected_nonce or claims.get("nonce") != expected_nonce:
            raise jwt.InvalidTokenError("the token belongs to another login")
        address = claims.get("email") if claims.get("email_verified") is True else None
        return Identity(claims["sub"], address)

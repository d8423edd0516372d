"""WSGI middleware that tells the app who is calling."""

import jwt


class BearerMiddleware:
    def __init__(self, app, public_key, audience):
        self.app = app
        self.public_key = public_key
        self.audience = audience

    def __call__(self, environ, start_response):
        scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return self._refuse(start_response)
        try:
            claims = jwt.decode(token, self.public_key, algorithms=["RS256"], audience=self.audience)
        except jwt.InvalidTokenError:
            return self._refuse(start_response)
        if "sub" not in claims or "exp" not in claims:
            return self._refuse(start_response)
        environ["REMOTE_USER"] = claims["sub"]
        return self.app(environ, start_response)

    def _refuse(self, start_response):
        start_response("401 Unauthorized", [("WWW-Authenticate", "Bearer")])
        return [b""]

"""What can go wrong with a request, and the status that each answer carries."""


class Refused(Exception):
    status = 400


class Unauthorized(Refused):
    status = 401


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class OverQuota(Refused):
    status = 413


class SlowDown(Refused):
    status = 429

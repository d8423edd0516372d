"""`canary demo`: the whole story, in a scratch repository."""

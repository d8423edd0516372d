"""`canary init`: from a repository to a guarded one."""

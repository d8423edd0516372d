"""A stand-in for GitHub that holds one pull request, on this machine alone."""

"""Set + reviewer -> a folder that another tool runs."""

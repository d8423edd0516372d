"""A small file-sharing server for one team."""

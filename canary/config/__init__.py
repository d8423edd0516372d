"""The config file: finding it, validating it, and the files it names."""

"""Sizes beyond which input is refused or skipped. docs/limits.md lists them for users."""

MEGABYTE = 1024 * 1024

SOURCE_FILE_BYTES = 1 * MEGABYTE
USER_FILE_BYTES = 8 * MEGABYTE  # a config, prompt, template, verdict or base file
DIFF_BYTES = 2 * MEGABYTE  # a pinned source file too
REPLY_BYTES = 8 * MEGABYTE
PROMPT_CHARACTERS = 16 * MEGABYTE
TEMPLATE_OUTPUT_CHARACTERS = 64 * 1024
TEMPLATE_SECONDS = 2  # for one rendering of a prompt's message or a template's field
TEMPLATE_MEMORY_BYTES = 512 * MEGABYTE
YAML_DEPTH = 100
YAML_ALIASED_CHARACTERS = 1_000_000

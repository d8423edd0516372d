"""The reviewer that is a step of a GitHub workflow."""

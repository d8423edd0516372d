"""The reviewer that is a program, run once per case."""

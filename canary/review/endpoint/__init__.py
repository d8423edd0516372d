"""The reviewer that is a prompt and a model behind an OpenAI-compatible URL."""

"""What a review costs: by the reviewer's own report, by `[prices]`, or by the price library."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from canary.config.gate import Price
from canary.model.answer import Identity, Review

Pricing = Callable[[Review], float | None]
"""Dollars, or None when they are unknown."""


def pricing(reviewer: Identity, url: str | None, table: Mapping[str, Price]) -> Pricing:
    def cost(review: Review) -> float | None:
        if reviewer.kind == "rules":
            return 0.0
        if review.cost is not None or review.prompt_tokens is None or review.completion_tokens is None:
            return review.cost
        models = [model for model in (reviewer.model, review.served_model) if model]
        if price := next((table[model] for model in models if model in table), None):
            return (price.input * review.prompt_tokens + price.output * review.completion_tokens) / 1e6
        return _listed(models, url, review.prompt_tokens, review.completion_tokens)

    return cost


def _listed(models: list[str], url: str | None, sent: int, received: int) -> float | None:
    """The price at the URL's provider or, behind a gateway, at the model's maker."""
    import genai_prices

    tokens = genai_prices.Usage(input_tokens=sent, output_tokens=received)
    for model in models:
        # Ollama's `deepseek-r1:14b` would otherwise be priced as its maker's hosted model.
        for provider in [url] if ":" in model else [url, None]:
            with suppress(LookupError):
                return float(genai_prices.calc_price(tokens, model, provider_api_url=provider).total_price)
    return None

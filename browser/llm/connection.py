"""Tries a provider out with a prompt that holds nothing of the user's."""

from contextlib import aclosing

from browser.llm.protocol import Message, Provider, Status


async def check_connection(provider: Provider) -> str:
    """Describe what answered, or raise `ProviderError`."""
    greeting = [Message("user", "Reply with the one word OK.")]
    async with aclosing(provider.stream(greeting, max_tokens=32)) as events:
        async for event in events:
            if not isinstance(event, Status):
                break
    return f"{provider.model} answered. Its context holds {await provider.context_size():,} tokens."

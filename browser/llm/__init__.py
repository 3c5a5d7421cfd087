"""Language models behind one small async protocol. The SDKs load on first use."""

from browser.llm.errors import ProviderError
from browser.llm.factory import Providers, create_provider
from browser.llm.local.keywords import keyword_picker
from browser.llm.protocol import (
    Availability,
    Event,
    Image,
    Message,
    Provider,
    Reasoning,
    Status,
    Text,
    Tool,
    ToolCall,
    complete,
)
from browser.settings.keys import KeyStore

__all__ = [
    "Availability",
    "Event",
    "Image",
    "KeyStore",
    "Message",
    "Provider",
    "ProviderError",
    "Providers",
    "Reasoning",
    "Status",
    "Text",
    "Tool",
    "ToolCall",
    "complete",
    "create_provider",
    "keyword_picker",
]

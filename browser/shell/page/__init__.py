"""One web page: the engine, its prompts and the tools that work on it."""

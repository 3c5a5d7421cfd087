"""`clew mcp`"""

from pathlib import Path

import click

from browser.cli.common import profile_option


@click.command("mcp")
@profile_option
def command(profile: Path) -> None:
    """Serve the memory, read-only, to an MCP client over standard input and output."""
    from browser.cli.mcp_server import serve

    serve(profile)

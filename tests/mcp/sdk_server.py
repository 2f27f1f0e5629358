"""A server made with the official SDK, of whichever version runs this file: sdk_server.py TRANSPORT."""

import asyncio
import os
import socket
import sys
from pathlib import Path

import uvicorn

try:
    from mcp.server.mcpserver import Context, Image
    from mcp.server.mcpserver import MCPServer as Server
except ImportError:
    from mcp.server.fastmcp import Context, Image
    from mcp.server.fastmcp import FastMCP as Server

server = Server("sdk", log_level="ERROR")


@server.tool()
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@server.tool()
def picture() -> Image:
    return Image(data=b"\x89PNG\r\n\x1a\n" + bytes(5 << 20), format="png")


@server.tool()
async def stall(log: str) -> str:
    Path(log).write_text("started")
    try:
        await asyncio.sleep(120)
    except asyncio.CancelledError:
        Path(log).write_text("cancelled")
        raise
    return "finished"


@server.tool()
async def grow(ctx: Context) -> str:
    server.add_tool(lambda: "你好\u2028there", name="grown")
    if hasattr(ctx, "notify_tools_changed"):
        await ctx.notify_tools_changed()
    await ctx.session.send_tool_list_changed()
    return "grew"


@server.tool()
def crash(log: str) -> str:
    with Path(log).open("a") as file:
        file.write("ran\n")
    os._exit(3)


if __name__ == "__main__":
    if sys.argv[1] == "stdio":
        server.run("stdio")
    else:
        listener = socket.create_server(("127.0.0.1", 0))
        print(listener.getsockname()[1], flush=True)
        app = server.sse_app() if sys.argv[1] == "sse" else server.streamable_http_app()
        uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])

"""Drives `kubopsy mcp` with the official Python client, as an assistant would. Its argument is the program."""

import asyncio
import base64
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

SECRET = "heron8kayak"
LINES = 3000


def make_dump(folder: Path) -> Path:
    dump = Path(shutil.copytree(Path(__file__).parents[2] / "examples/shop", folder / "shop"))
    metadata = {"name": "db", "namespace": "shop", "uid": "1"}
    data = {"dsn": base64.b64encode(SECRET.encode()).decode()}
    (dump / "secret.json").write_text(json.dumps({"kind": "Secret", "metadata": metadata, "data": data}))
    log = dump / "namespaces/shop/pods/chatty-0/app/app/logs/current.log"
    log.parent.mkdir(parents=True)
    log.write_text("".join(f"2026-03-04T10:00:00.{n:09}Z step {n} said {SECRET}\n" for n in range(LINES)))
    return dump


async def ask(client: Client, tool: str, *, fails: bool = False, **arguments: object) -> str:
    result = await client.call_tool(tool, arguments)
    text = "".join(block.text for block in result.content if isinstance(block, TextContent))
    assert bool(result.is_error) == fails, text
    assert SECRET not in text and "\x1b" not in text and len(text) < 21_000, tool
    return text


async def check(program: str, dump: Path, mode: Literal["auto", "legacy"]) -> None:
    server = StdioServerParameters(command=program, args=["mcp", "--dump", str(dump)])
    async with Client(server, mode=mode, read_timeout_seconds=60) as client:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"incidents", "errors", "show", "get", "logs", "top"}
        assert all(tool.annotations and tool.annotations.read_only_hint for tool in tools)

        overview, first, *_ = map(json.loads, (await ask(client, "incidents")).splitlines())
        assert overview["counts"]["active"] > 0 and first["evidence"] and first["remedy"]
        assert "signs" in await ask(client, "errors", namespace="shop")
        assert "Pods" in await ask(client, "show", object="node/node-b")
        assert "CrashLoopBackOff" in await ask(client, "get", what=["pods"], namespace=["shop"])
        assert "dsn: '***'" in await ask(client, "get", what="secret db", output="yaml")

        lines: list[str] = []
        for page in range(1, LINES):
            text = await ask(client, "logs", object="chatty-0", page=page)
            lines += [line for line in text.splitlines() if line.startswith("step")]
            if f"page={page + 1}" not in text:
                break
        assert page > 1 and lines == [f"step {n} said ***" for n in range(LINES)]

        assert "holds no such usage" in await ask(client, "top", of="pods", fails=True)
        assert "nobody" in await ask(client, "show", object="pod/nobody", fails=True)
        assert "unknown field" in await ask(client, "get", what=["pods"], dump=str(dump.parent), fails=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        dump = make_dump(Path(folder))
        asyncio.run(check(sys.argv[1], dump, "auto"))
        asyncio.run(check(sys.argv[1], dump, "legacy"))
    print("the MCP server answers the official client")


if __name__ == "__main__":
    main()

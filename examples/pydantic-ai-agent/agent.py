import asyncio
import os

from pydantic_ai import Agent, UsageLimits
from pydantic_ai.mcp import MCPToolset

agent = Agent(os.environ["MODEL"])  # your own agent goes here, with no tools of its own


async def main() -> None:
    token = {"Authorization": f"Bearer {os.environ['STAFFROOM_TOKEN']}"}
    staffroom = MCPToolset(os.environ["STAFFROOM_MCP"], headers=token, tool_error_behavior="failed")
    async with staffroom:
        start = (await staffroom.get_prompt("start")).messages[0].content.content
        result = await agent.run(start, toolsets=[staffroom], usage_limits=UsageLimits(request_limit=500))
    print(result.output)


asyncio.run(main())

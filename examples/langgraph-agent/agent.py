import asyncio
import os

from langchain.agents import create_agent
from langchain_mcp_adapters.client import MultiServerMCPClient


async def main() -> None:
    token = {"Authorization": f"Bearer {os.environ['STAFFROOM_TOKEN']}"}
    office = {"transport": "http", "url": os.environ["STAFFROOM_MCP"], "headers": token}
    staffroom = MultiServerMCPClient({"staffroom": office})
    # Your own graph goes here. Its only tools are those that Staffroom gives it.
    agent = create_agent(os.environ["MODEL"], await staffroom.get_tools())
    start = await staffroom.get_prompt("staffroom", "start")
    result = await agent.ainvoke({"messages": start}, {"recursion_limit": 1000})
    print(result["messages"][-1].text)


asyncio.run(main())

"""The site as an ASGI application, with /mcp beside it.

Every view is synchronous, so Django runs as WSGI on a pool of threads. Its own ASGI handler would open a
database connection for each request, and hold a whole download in memory before sending any of it.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "staffroom.settings")

_site = WSGIMiddleware(get_wsgi_application(), workers=16)  # type: ignore[arg-type]

from api.mcp.endpoint import PATHS, endpoint  # noqa: E402 (its models need Django to be set up)


async def application(scope: Any, receive: Any, send: Any) -> None:
    is_for_mcp = scope["type"] == "http" and scope["path"] in PATHS
    await (endpoint if is_for_mcp else _site)(scope, receive, send)

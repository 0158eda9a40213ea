"""Settings. An office needs no configuration: docs/running.md lists what the environment can change."""

# ruff: noqa: F403
from staffroom.settings.rest import *
from staffroom.settings.services import *
from staffroom.settings.sign_in import *
from staffroom.settings.site import *

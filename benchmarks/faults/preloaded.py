"""All that a server or worker imports. Each is forked from a process that has done only this.

Importing takes several seconds, and hundreds of restarts would otherwise be most of the run.
"""

import gc
import os
from importlib import import_module

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "staffroom.settings")
django.setup()
for name in (
    "staffroom.cli",
    "staffroom.urls",
    "uvicorn",
    "agents.llm.hosted",
    "openai.resources.chat",
    "pydantic_ai.models.openai",
    "celery.apps.beat",
    "celery.apps.worker",
    "benchmarks.faults.processes",
):
    import_module(name)
gc.freeze()

from agents.elsewhere import work  # noqa: F401 (registers its chore)

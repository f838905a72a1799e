"""Builds the engine's part of the site: `python -m web.building`, from the project's root."""

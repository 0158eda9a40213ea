"""Erasing a person's details: finding them, showing an owner, and taking every live copy away."""

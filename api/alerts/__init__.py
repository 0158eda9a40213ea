"""Alerts for people, by email and through channels, and webhooks for programs."""

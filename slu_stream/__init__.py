"""Streaming speech to intents and typed values."""

"""Microphones, files and raw streams, all brought to 16-bit mono blocks at one rate."""

RATE = 16000
"""The sample rate that the recogniser hears, in Hz."""

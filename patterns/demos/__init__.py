"""Stages that show the engine at work."""

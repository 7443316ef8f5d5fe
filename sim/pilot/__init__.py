"""The autopilot: a bot that dodges what it can foresee, and a search that learns from re-runs."""

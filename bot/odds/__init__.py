"""Exact chances, and forecasts. Only `exact` and what it imports need numpy."""

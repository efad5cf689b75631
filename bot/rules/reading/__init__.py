"""The readers of typed text, each with its grammar at the top. Rolls are in dice/notation."""

"""All that knows Discord: the client, the one runner and the one renderer."""

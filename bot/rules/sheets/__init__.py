"""Characters and aliens: their stats, skills and gear."""

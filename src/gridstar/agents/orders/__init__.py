"""Where an agent wants to go, and the guides that lead it there. Nothing here knows of other agents' steps."""

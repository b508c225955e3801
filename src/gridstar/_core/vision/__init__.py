"""Fields of view. It lies below `search`, which asks it where a unit can see its goal from."""

"""The map and the results: all input is checked here, once."""

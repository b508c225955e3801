"""The gold-digger game of `gridstar play`, and the example of how to use the library.

`level`, `rules` and `autopilot` need no pygame, and hold no movement code.
`art`, `screen` and `window` draw and read keys.
"""

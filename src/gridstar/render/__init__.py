"""Pictures of a grid, a path and a search: as text, as an image, or as an animated GIF.

Pillow is loaded when the first image is drawn, and not before.
"""

from gridstar.render.gif import to_gif
from gridstar.render.image import to_image
from gridstar.render.text import to_text

__all__ = ["to_gif", "to_image", "to_text"]

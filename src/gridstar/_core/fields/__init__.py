"""What floods leave behind: flow fields, ways to flee, and movement ranges."""

from gridstar._core.fields.escape import Escape
from gridstar._core.fields.field import Field
from gridstar._core.fields.field_repair import repair
from gridstar._core.fields.reached import Reached

__all__ = ["Escape", "Field", "Reached", "repair"]

"""What the layers above may use of the kernels: each folder's `__all__`. The compiled extension has the same names."""

# ruff: noqa: F403
from gridstar._core.any_angle import *
from gridstar._core.chokepoints import *
from gridstar._core.fields import *
from gridstar._core.geometry import *
from gridstar._core.gravity import *
from gridstar._core.groups import *
from gridstar._core.prepared import *
from gridstar._core.search import *
from gridstar._core.sight import *
from gridstar._core.swarm import *
from gridstar._core.tables import *
from gridstar._core.walking import *

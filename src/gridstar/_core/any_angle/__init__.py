"""Shortest routes in straight lines between world positions, for a point or a box."""

from gridstar._core.any_angle.cone_search import ConeSearch
from gridstar._core.any_angle.hitbox import Hitbox
from gridstar._core.any_angle.nearest_place import NearestPlace
from gridstar._core.any_angle.room_mesh import RoomMesh
from gridstar._core.any_angle.turning_points import centre_line, turning_points

__all__ = ["ConeSearch", "Hitbox", "NearestPlace", "RoomMesh", "centre_line", "turning_points"]

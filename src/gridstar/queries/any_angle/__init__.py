"""`find_any_angle`. `routes.py` answers it, from the walls in `meshes.py` and the ground in `uneven_ground.py`."""

"""The small pictures that are scattered over surfaces. Each is drawn about the origin, within a radius of 1."""

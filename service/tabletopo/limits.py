"""The bounds on what one request may ask for. Each is a setting."""

from pydantic import BaseModel, ConfigDict, PositiveInt

OUTLINE_POINTS_PER_PATH_POINT = 3
"""A line's outline runs down both its sides, and round its bends."""


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    max_body: PositiveInt = 2 * 1024 * 1024
    """Bytes in a request body or a WebSocket message."""
    max_nesting: PositiveInt = 64
    """Levels of nesting in JSON or YAML."""
    max_rolls: PositiveInt = 10_000
    """Rolls in a request."""
    max_dice: PositiveInt = 1_000
    """Dice in an expression."""
    max_sides: PositiveInt = 10_000
    """Sides on a die."""
    max_expression: PositiveInt = 200
    """Characters in a dice expression."""
    min_edge: PositiveInt = 20
    """Inches along a board's edge, at least."""
    max_edge: PositiveInt = 240
    """Inches along a board's edge, at most."""
    max_pieces: PositiveInt = 100
    """Rolls or pieces on a board."""
    max_points: PositiveInt = 500
    """Points in a path or an outline."""
    max_entries: PositiveInt = 10_000
    """Entries in a table."""
    max_follow_up_depth: PositiveInt = 16
    """Tables in a chain of follow-ups."""
    max_events: PositiveInt = 5_000
    """Events in a session."""
    max_session_bytes: PositiveInt = 16 * 1024 * 1024
    """Bytes in a session's log."""
    max_pixels: PositiveInt = 24_000_000
    """Pixels in an image."""
    max_work: PositiveInt = 18_000_000
    """Units of work in a request, across all its GraphQL fields. A unit is about a microsecond."""
    max_query_depth: PositiveInt = 12
    """Levels of fields in a GraphQL query."""
    max_query: PositiveInt = 16 * 1024
    """Bytes in a GraphQL query."""


DEFAULT_LIMITS = Limits()

"""The players' pack of an event: its schedule, scenarios and maps, what the terrain does, and how to check the draw."""

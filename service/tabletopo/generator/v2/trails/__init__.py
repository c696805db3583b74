"""A jungle's ways: siting the areas that trails leave, and routing the trails."""

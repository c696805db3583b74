"""The placer: shapes, sites, trail routes, suggestions and whole layouts."""

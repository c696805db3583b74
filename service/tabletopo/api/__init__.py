"""REST, GraphQL and the static pages."""

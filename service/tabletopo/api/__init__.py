"""The transports: REST, GraphQL and the pages."""

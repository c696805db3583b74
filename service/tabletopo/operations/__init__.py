"""What a caller can do. REST, GraphQL and the command line only translate."""

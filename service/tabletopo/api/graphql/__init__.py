"""Operations as a GraphQL schema."""

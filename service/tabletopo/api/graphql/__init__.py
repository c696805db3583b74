"""Operations as a Strawberry schema, and the view that serves it."""

"""Operations as routes."""

"""The ways to paint a surface. Each takes a patch and gives its markup."""

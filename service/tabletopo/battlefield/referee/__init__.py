"""The referee. It lists every fault at once, each with the value measured and the limit."""

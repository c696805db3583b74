"""`keep`: a new board round some pieces of an old one."""

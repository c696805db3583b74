"""Set-up sheets and packing lists: black and white, for a printer and a tape measure."""

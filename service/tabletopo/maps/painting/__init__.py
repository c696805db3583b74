"""The painted board.

Lengths are in inches, and a point is a complex number: east is real, and south is imaginary. There is one light, from
the north-west. Everything is a flat fill or a stroke, since filters and gradients are slow to turn into pixels, and
filters turn a PDF into a bitmap. The bare numbers in a stamp or a brush are its drawing, as those of an SVG path are.
"""

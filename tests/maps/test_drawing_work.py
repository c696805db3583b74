from tabletopo.battlefield.board import Board
from tabletopo.limits import DEFAULT_LIMITS
from tabletopo.maps.rendering import MapOptions, drawing_work

BOARD = Board(width=72, depth=48)


def test_a_drawing_is_priced_by_its_format_its_pieces_and_its_pixels():
    usual = [drawing_work(BOARD, 8, format, MapOptions()) for format in ("foundry", "svg", "pdf", "png", "uvtt")]
    assert usual == sorted(set(usual))
    assert drawing_work(BOARD, 100, "svg", MapOptions()) > 5 * drawing_work(BOARD, 8, "svg", MapOptions())
    coarse, fine = (drawing_work(BOARD, 8, "uvtt", MapOptions(pixels_per_inch=grid)) for grid in (40, 80))
    assert 3 < fine / coarse < 4


def test_too_many_pixels_are_left_for_the_limit_on_pixels_to_refuse():
    options = MapOptions(style="plain", pixels_per_inch=1000)
    assert drawing_work(Board(width=240, depth=240), 100, "png", options) < DEFAULT_LIMITS.max_work / 2

"""How different the boards of different seeds are."""

import numpy as np
import shapely

from tests.checker.ground import footprints


def terrain_cells(layout):
    """Whether each square inch of the table, by row and column, lies under a piece."""
    xs, ys = np.meshgrid(np.arange(0.5, layout["board"]["width"]), np.arange(0.5, layout["board"]["depth"]))
    terrain = footprints(layout)
    shapely.prepare(terrain)
    return shapely.contains_xy(terrain, xs, ys)


def likenesses(boards):
    """For each two boards' cells, the ground that both cover as a share of what either does.

    A board that is only another one flipped over or turned round is as like it as can be.
    """
    cells = np.array(boards, dtype=np.float32)
    flat = cells.reshape(len(cells), -1)
    flips = (cells, cells[:, ::-1], cells[:, :, ::-1], cells[:, ::-1, ::-1])
    shared = np.max([flat @ flipped.reshape(flat.shape).T for flipped in flips], axis=0)
    covered = flat.sum(axis=1)
    either = np.maximum(1, covered[:, None] + covered - shared)
    return (shared / either)[np.triu_indices(len(cells), k=1)]


def busiest_spot(boards):
    """The share of boards that have terrain on the square inch that has it most often."""
    return float(np.mean(boards, axis=0).max())

"""Generator 1's boards: `make sweep-v1`, or `make sweep-v1 ARGS="--seeds 200 --theme jungle --balance"`."""

import argparse
import json
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median, quantiles

import shapely

from tabletopo.generator.v1.space import emptiness
from tests.boards import THEMES, finished, unexcused_faults
from tests.umpire import reaches_both_zones, unexcused, walkable


def tangle(field):
    """The longest run of two trails side by side, in inches, away from their ends."""
    lines = [shapely.LineString(trail.path) for trail in field.trails]
    runs = [one.intersection(other.buffer(3)).length for one in lines for other in lines if one is not other]
    return max(runs, default=0)


def measure(theme, options, seed):
    began = time.perf_counter()
    state = finished(theme, f"sweep-{seed}", **options)
    layout, field = state.layout(), state.field
    took = time.perf_counter() - began
    document = layout.model_dump(mode="json")
    ground = shapely.union_all([piece.shape for piece in field.pieces])
    width, depth = field.board.width, field.board.depth
    return {
        "ms": 1000 * took,
        "illegal": bool(unexcused_faults(state) or unexcused(document)),
        "clean": not layout.deviations,
        "connected": walkable(document),
        "cover": ground.area / field.board.area,
        "middle": ground.intersects(shapely.box(width / 3, depth / 3, 2 * width / 3, 2 * depth / 3)),
        "reached": reaches_both_zones(document) if len(field.trails) >= 4 else None,
        "tangled": tangle(field) > 12,
        "emptiness": emptiness(field),
        "imbalance": layout.fairness.imbalance,
        "rivers": [shapely.LineString(each.path).length / (width / 2) for each in field.pieces if each.kind == "river"],
    }


def report(name, rows):
    def column(key):
        return [row[key] for row in rows if row[key] is not None]

    shares = " ".join(
        f"{key} {sum(column(key))}/{len(column(key))}"
        for key in ("clean", "connected", "middle", "reached", "tangled")
        if column(key)
    )
    medians = " ".join(f"{key} {median(column(key)):.3f}" for key in ("cover", "emptiness", "imbalance"))
    rivers = [share for row in rows for share in row["rivers"]]
    print(
        f"{name:26} illegal {sum(column('illegal'))} {shares} | median {medians}",
        f"river {median(rivers):.2f}" if rivers else "",
        f"| {median(column('ms')):.0f} ms, p99 {quantiles(column('ms'), n=100)[-1]:.0f} ms",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2000)
    parser.add_argument("--theme", action="append")
    parser.add_argument("--options", type=json.loads, default={})
    parser.add_argument("--balance", action="store_true", help="compare each theme with balance=true")
    asked = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for theme in asked.theme or THEMES:
            for extra in [{}, {"balance": True}][: 1 + asked.balance]:
                rows = pool.map(partial(measure, theme, asked.options | extra), range(asked.seeds), chunksize=10)
                report(theme + " balanced" * bool(extra), list(rows))

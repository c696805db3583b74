"""The dearest collections that are within the limits."""

KINDS = ("hill", "wood", "ruin", "building", "wall", "field")


def all_different(items=500, count=1):
    """No two have one name or one size."""
    return [
        {
            "kind": f"Old grey {KINDS[number % len(KINDS)]} {number}",
            "count": count,
            "footprint": {"length": 4 + number / 64, "width": 1 + number % 7 / 2},
        }
        for number in range(items)
    ]


def sheet_of(stock, times=1):
    rows = [
        f"{item['kind']},{item['count']},{item['footprint']['length']}x{item['footprint']['width']}" for item in stock
    ]
    return "\n".join(["Name,Count,Size", *rows * times])


def unknown_names():
    return [
        item | {"kind": f"some thing that nobody has ever heard of {number}"}
        for number, item in enumerate(all_different())
    ]


WORST_SHEETS = {
    "500 names": lambda: sheet_of(all_different()),
    "500 unknown names": lambda: sheet_of(unknown_names()),
    "4,990 rows": lambda: sheet_of(all_different(499), times=10),
}

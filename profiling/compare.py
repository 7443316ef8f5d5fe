"""Compare two results that a script here saved with --json, to see what a change did."""

import json
from collections.abc import Iterator
from pathlib import Path

import harness


def read(path: Path) -> tuple[str, dict[str, float]]:
    """The hardware, and every figure by its table, row and column."""
    try:
        results = json.loads(path.read_bytes())
        return results["hardware"], dict(figures(results["tables"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise SystemExit(f"{path} is not a saved result: {error}") from None


def figures(tables: dict[str, list[harness.Row]]) -> Iterator[tuple[str, float]]:
    for title, rows in tables.items():
        for row in rows:
            (_, name), *cells = row.items()
            for column, value in cells:
                if type(value) in (int, float):
                    yield f"{title} / {name} / {column}", value


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("before", type=Path)
    parser.add_argument("after", type=Path)
    parser.add_argument("--over", type=float, default=5, help="hide changes under this percentage")
    args = parser.parse_args()
    (old_machine, old), (new_machine, new) = read(args.before), read(args.after)
    rows: list[harness.Row] = [
        {
            "figure": name,
            "before": old[name],
            "after": value,
            "change %": 100 * (value / old[name] - 1),
        }
        for name, value in new.items()
        if old.get(name)
    ]
    changed = sorted(
        (r for r in rows if abs(r["change %"]) >= args.over), key=lambda r: r["change %"]
    )
    harness.publish({f"{len(changed)} of {len(rows)} shared figures changed": changed}, args.json)
    if old_machine != new_machine:
        print(f"They come from different machines:\n  {old_machine}\n  {new_machine}")


if __name__ == "__main__":
    main()

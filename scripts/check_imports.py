"""Checks that imports run one way: entries, then top-level modules, then office/. Takes the checkout's path."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

ENTRIES = {"xiaowang", "router"}
NOT_SHIPPED = {"bench", "scripts", "tests"}


def faults(root: Path) -> Iterator[str]:
    modules = sorted(root.glob("*.py"))
    top_level = {path.stem for path in modules}
    for path in [*modules, *sorted(root.glob("office/**/*.py"))]:
        place = path.relative_to(root)
        importer = place.parts[0].removesuffix(".py")
        for line, imported in _imports(path):
            if rule := _broken_rule(importer, imported, top_level):
                yield f"{place}:{line}: imports {imported}, but {rule}"


def _imports(path: Path) -> Iterator[tuple[int, str]]:
    """The first part of each imported name, inside functions too."""
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.lineno, node.module.partition(".")[0]


def _broken_rule(importer: str, imported: str, top_level: set[str]) -> str | None:
    if imported in NOT_SHIPPED:
        return "that is not part of an installation"
    if importer == "office" and imported in top_level:
        return "nothing in office/ may import a top-level module"
    if imported in ENTRIES and importer not in ENTRIES:
        return "only an entry may import an entry"
    if importer.startswith("tools_") and imported.startswith("tools_"):
        return "no tools_* module may import another"
    return None


if __name__ == "__main__":
    if found := list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent)):
        sys.exit("\n".join(found))
    print("Imports run one way.")

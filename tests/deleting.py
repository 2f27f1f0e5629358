"""Deletes a feature from a copy of the source, as docs/contributing.md says: its files, then its lines."""

import ast
import shutil

from office import CODE_ROOT

WIRING = ("xiaowang.py", "office/channels/catalog.py")


def copy_without(root, paths):
    """Returns the config keys that went too."""
    for package in ("office", "workspace", "__pycache__"):
        if (CODE_ROOT / package).exists():
            shutil.copytree(CODE_ROOT / package, root / package)
    for module in CODE_ROOT.glob("*.py"):
        shutil.copy2(module, root)
    for path in paths:
        shutil.rmtree(root / path) if path.endswith("/") else (root / path).unlink()
    return set().union(*(_unwire(root, root / name, paths) for name in WIRING))


def dangling_imports(root):
    """Every import, in any file and inside functions too, of something that was deleted."""
    return [
        f"{file.relative_to(root)}: {module}"
        for file in root.rglob("*.py")
        for line in file.read_text().splitlines()
        if (words := line.split())[:1] in (["from"], ["import"]) and words[1:]
        for module in [words[1], *(f"{words[1]}.{name.strip(',')}" for name in words[3:])]
        if _is_deleted(root, module)
    ]


def _is_deleted(root, module):
    def exists(base):
        path = base / module.replace(".", "/")
        return path.with_name(f"{path.name}.py").exists() or (path / "__init__.py").exists()

    return module.replace(".", "").isidentifier() and exists(CODE_ROOT) and not exists(root)


def _unwire(root, file, paths):
    tree, lines = ast.parse(file.read_text()), _Lines(root, paths)
    lines.prune(tree)
    file.write_text(ast.unparse(tree))
    return lines.keys


class _Lines:
    """A statement goes whole if it names what has gone. So one that also wires another feature takes that along."""

    def __init__(self, root, paths):
        self.keys, self._names, self._root = set(), set(), root
        self._platforms = {path.removeprefix("office/channels/").removesuffix(".py") for path in paths}

    def prune(self, block):
        block.body = [statement for statement in block.body if self._stays(statement)]
        return bool(block.body)

    def _stays(self, node):
        match node:
            case ast.Import() | ast.ImportFrom():
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                gone = [item for item in node.names if self._is_missing(package, item.name)]
                self._names |= {item.asname or item.name for item in gone}
                node.names = [item for item in node.names if item not in gone]
                return bool(node.names)
            case ast.Assign(targets=[ast.Name("PLATFORMS")], value=ast.Dict() as table):
                kept = [
                    pair for pair in zip(table.keys, table.values, strict=True) if pair[0].value not in self._platforms
                ]
                table.keys, table.values = map(list, zip(*kept, strict=True))
                return True
            case ast.AnnAssign(target=ast.Name(key)) if key in self._platforms or self._mentions(node):
                self.keys.add(key)
                return False
            case ast.If():
                return not self._mentions(node.test) and self.prune(node)
            case ast.ClassDef() | ast.FunctionDef():
                if not self.prune(node):
                    self._names.add(node.name)
                return bool(node.body)
        if self._mentions(node):
            self._names |= {target.id for target in getattr(node, "targets", []) if isinstance(target, ast.Name)}
            return False
        return True

    def _is_missing(self, package, name):
        return _is_deleted(self._root, package + name) or _is_deleted(self._root, package.rstrip("."))

    def _mentions(self, node):
        return any(isinstance(part, ast.Name) and part.id in self._names for part in ast.walk(node))

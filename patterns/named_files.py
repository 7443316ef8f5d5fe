"""Which sound files and pictures a module names, so that they are checked before it is played."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .media_files import PORTRAIT_SUFFIXES, SOUND_SUFFIXES, Kind

_SUFFIXES = {"sound": SOUND_SUFFIXES, "portrait": PORTRAIT_SUFFIXES, "backdrop": PORTRAIT_SUFFIXES}
_ARGUMENTS: dict[str, tuple[Kind, int, str]] = {
    "music": ("sound", 0, "tune"),
    "sound": ("sound", 0, "effect"),
    "say": ("portrait", 2, "portrait"),
    "layer": ("backdrop", 0, "picture"),
}
"""The calls that take a file, with its place and name among their arguments."""
_ANY_FILE = re.compile("|".join(map(re.escape, SOUND_SUFFIXES + PORTRAIT_SUFFIXES)).encode(), re.I)


def named_in(source: bytes) -> Iterator[tuple[Kind, str, int]]:
    """The files that a module plays or shows, each with the line that names it.

    A path that is worked out in play is not found, nor is one that the code can do without.
    """
    if not _ANY_FILE.search(source):
        return
    module = ast.parse(source)
    meanings = _meanings(module)
    for node in _unguarded(module):
        kind: Kind
        match node:
            case ast.Call(ast.Attribute(attr=method)) if method in _ARGUMENTS:
                kind, place, keyword = _ARGUMENTS[method]
                values = _argument(node, place, keyword)
            case ast.Assign([ast.Attribute(attr="backdrop")], value):
                kind, values = "backdrop", [value]
            case _:
                continue
        for text, line in _texts(values, dict(meanings)):
            if text.lower().endswith(_SUFFIXES[kind]):
                yield kind, text, line


def _unguarded(module: ast.Module) -> Iterator[ast.AST]:
    """Its nodes, but for those that catch an error or first ask whether a file is there."""
    nodes: list[ast.AST] = [module]
    for node in nodes:
        match node:
            case ast.Try(handlers=[_, *_]):
                continue
            case ast.If(test) | ast.IfExp(test) if any(
                getattr(part, "attr", "") in ("exists", "is_file", "isfile")
                for part in ast.walk(test)
            ):
                continue
        yield node
        nodes += ast.iter_child_nodes(node)


def _argument(call: ast.Call, place: int, keyword: str) -> list[ast.expr]:
    return call.args[place : place + 1] + [k.value for k in call.keywords if k.arg == keyword]


def _meanings(module: ast.Module) -> dict[str, list[ast.expr]]:
    """What each variable or parameter is given. One that is bound twice may be anything."""
    bound, calls, given = defaultdict[str, int](int), defaultdict(list), {}
    for node in _unguarded(module):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            calls[node.func.id].append(node)
    for node in ast.walk(module):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                bound[name] += 1
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
                | ast.For(target=ast.Name(name), iter=value)
            ):
                given[name] = [value]
            case ast.FunctionDef(name, ast.arguments(posonlyargs=[], args=parameters)):
                for place, it in enumerate(parameters):
                    given[it.arg] = [v for c in calls[name] for v in _argument(c, place, it.arg)]
    return {name: values for name, values in given.items() if bound[name] == 1}


def _texts(
    given: Iterable[ast.expr], meanings: dict[str, list[ast.expr]]
) -> Iterator[tuple[str, int]]:
    """The strings that these may stand for. Each name is followed once."""
    values = list(given)
    while values:
        match node := values.pop():
            case ast.Constant(str(text)):
                yield text, node.lineno
            case ast.Name(name):
                values += meanings.pop(name, ())
            case ast.IfExp(_, one, other):
                values += one, other
            case ast.Subscript(whole) | ast.Call(ast.Name("Path" | "str"), [whole]):
                values.append(whole)
            case ast.BinOp(left, ast.Div(), ast.Constant(str(text))):
                if (folder := _folder(left, dict(meanings))) is not None:
                    yield str(folder / text), node.lineno
            case (
                ast.List(parts)
                | ast.Tuple(parts)
                | ast.Dict(_, parts)
                | ast.Call(ast.Attribute(attr="by_difficulty"), parts)
            ):
                values += parts


def _folder(node: ast.expr, meanings: dict[str, list[ast.expr]]) -> Path | None:
    """A folder that is written like `Path(__file__).parent / "music"`, from the module's own."""
    match node:
        case ast.Name(name) if len(meanings.get(name, ())) == 1:
            return _folder(meanings.pop(name)[0], meanings)
        case ast.BinOp(left, ast.Div(), ast.Constant(str(text))):
            return (folder := _folder(left, meanings)) and folder / text
    here = "Path(__file__).parent", "Path(__file__).resolve().parent"
    return Path() if ast.unparse(node).removeprefix("pathlib.") in here else None

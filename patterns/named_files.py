"""Which sound files and pictures a module names, so that they are checked before it is played."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from .media_files import PICTURE_SUFFIXES, SOUND_SUFFIXES, Kind

Meanings = dict[str, ast.expr]
"""What each variable is given. A list stands for any one of its items."""
_SUFFIXES = {"sound": SOUND_SUFFIXES, "portrait": PICTURE_SUFFIXES, "backdrop": PICTURE_SUFFIXES}
_ARGUMENTS: dict[str, tuple[Kind, int, str]] = {
    "music": ("sound", 0, "tune"),
    "sound": ("sound", 0, "effect"),
    "say": ("portrait", 2, "portrait"),
    "layer": ("backdrop", 0, "picture"),
}
"""The calls that take a file, with its place and name among their arguments."""
_HINTS = *SOUND_SUFFIXES, *PICTURE_SUFFIXES, ".music(", ".sound("
_WORTH_PARSING = re.compile("|".join(map(re.escape, _HINTS)).encode(), re.I)


def named_in(source: bytes) -> Iterator[tuple[Kind | Literal["tune", "effect"], str, int]]:
    """The files and built-in sounds that a module plays or shows, each with the line that names it.

    A path that is worked out in play is not found, nor is one that the code can do without.
    """
    if not _WORTH_PARSING.search(source):
        return
    module = ast.parse(source)
    meanings = _meanings(module)
    for node in _unguarded(module):
        kind: Kind
        match node:
            case ast.Call(ast.Attribute(owner, method)) if method in _ARGUMENTS:
                kind, place, keyword = _ARGUMENTS[method]
                values = _argument(node, place, keyword)
                if kind == "sound" and ast.unparse(owner).rpartition(".")[2] in ("w", "world"):
                    for name in (_constant(value, meanings) for value in values):
                        if name and "." not in name:
                            yield "tune" if method == "music" else "effect", name, node.lineno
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


def _meanings(module: ast.Module) -> Meanings:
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
            ):
                given[name] = value
            case ast.For(target=ast.Name(name), iter=value):
                given[name] = ast.List([value], ast.Load())
            case ast.FunctionDef(name, ast.arguments(posonlyargs=[], args=parameters)):
                for place, it in enumerate(parameters):
                    passed = [v for call in calls[name] for v in _argument(call, place, it.arg)]
                    given[it.arg] = ast.List(passed, ast.Load())
    return {name: value for name, value in given.items() if bound[name] == 1}


def _texts(given: Iterable[ast.expr], meanings: Meanings) -> Iterator[tuple[str, int]]:
    """The strings that these may stand for. Each name is followed once."""
    values = list(given)
    while values:
        match node := values.pop():
            case ast.Constant(str(text)):
                yield text, node.lineno
            case ast.JoinedStr():
                yield _constant(node, meanings) or "", node.lineno
            case ast.Name(name) if name in meanings:
                values.append(meanings.pop(name))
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


def _constant(node: ast.expr, meanings: Meanings) -> str | None:
    """The one string that this always is: a literal, a variable, or an f-string of those."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name) if name in meanings:
            return _constant(meanings[name], meanings | {name: ast.Constant(None)})
        case ast.FormattedValue(value, -1, None):
            return _constant(value, meanings)
        case ast.JoinedStr(parts) if all(texts := [_constant(it, meanings) for it in parts]):
            return "".join(map(str, texts))
    return None


def _folder(node: ast.expr, meanings: Meanings) -> Path | None:
    """A folder that is written like `Path(__file__).parent / "music"`, from the module's own."""
    match node:
        case ast.Name(name) if name in meanings:
            return _folder(meanings.pop(name), meanings)
        case ast.List([only]):
            return _folder(only, meanings)
        case ast.BinOp(left, ast.Div(), ast.Constant(str(text))):
            return (folder := _folder(left, meanings)) and folder / text
    here = "Path(__file__).parent", "Path(__file__).resolve().parent"
    return Path() if ast.unparse(node).removeprefix("pathlib.") in here else None

"""Read BulletML into a checked tree of nodes."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from curtainfire.sim.core.checks import hint

from .bytecode import PARAM, TYPES
from .errors import BulletMLError
from .expressions import Postfix, postfix

MAX_BYTES = 1 << 20
MAX_NESTING = 100

NUMERIC = ("direction", "speed", "horizontal", "vertical", "term", "times", "wait", "param")
CHANGES = ("changeDirection", "changeSpeed", "accel")
COMMANDS = ("fire", "fireRef", "action", "actionRef", "repeat", "wait", "vanish", *CHANGES)
CHILDREN: dict[str, tuple[str, ...]] = {
    "bulletml": ("action", "bullet", "fire"),
    "action": COMMANDS,
    "repeat": ("times", *COMMANDS),
    "bullet": ("direction", "speed", "action", "actionRef"),
    "fire": ("direction", "speed", "bullet", "bulletRef"),
    "changeDirection": ("direction", "term"),
    "changeSpeed": ("speed", "term"),
    "accel": ("horizontal", "vertical", "term"),
    **dict.fromkeys(("actionRef", "bulletRef", "fireRef"), ("param",)),
    **dict.fromkeys(("vanish", *NUMERIC), ()),
}

COSMETIC = ("sprite", "color", "colour", "scale")
"""Other libraries' elements and attributes that only say how a bullet is drawn."""

_DECLARED_ENCODING = re.compile(rb"""<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
# libxml2 lacks most of these names and Windows' characters, and reads Shift-JIS's "~", which is in
# BulletML's namespace, as an overline. Each codec here is a superset of the encoding that is named.
_JAPANESE_CODECS = {
    "cp932": r"(x|cs)?(s(hift)?jis(win)?|(ms|cp|ibm|windows|mscp)?9(32|43c?)|windows31j|mskanji)",
    "shift_jis_2004": r"s(hift)?jis(2004|x0213)",
    "euc_jis_2004": r"(x|cs)?(eucjp(ms|win)?|ujis|eucpkdfmtjapanese|cp51932)",
}


@dataclass(eq=False)
class Node:
    tag: str
    line: int
    label: str | None
    type: str | None
    value: Postfix = field(default_factory=list)
    children: list[Node] = field(default_factory=list)
    arity: int = 0
    """The highest n of any `$n` in it."""

    def all(self, tag: str) -> list[Node]:
        return [child for child in self.children if child.tag == tag]

    def first(self, *tags: str) -> Node | None:
        """The first child with the first of `tags` that any child has."""
        return next((child for tag in tags for child in self.children if child.tag == tag), None)

    def walk(self) -> Iterator[Node]:
        """It and all inside it, in the order of the file."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)


def parse(file: str, data: bytes) -> tuple[Node, str]:
    """The root of the document in `data`, and the first line of a comment before it."""
    if len(data) > MAX_BYTES:
        raise BulletMLError(file, None, f"it is larger than {MAX_BYTES >> 20} MB")
    encoding = None
    if codec := _japanese_codec(data):
        try:
            data, encoding = data.decode(codec).replace("\u203e", "~").encode(), "utf-8"
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            cause = "bad XML: the text is not in the encoding that the first line declares"
            raise BulletMLError(file, line, cause) from None
    if encoding or data.startswith(b"\xef\xbb\xbf"):  # lxml for Windows heeds a stale declaration
        data = re.sub(rb"^(\xef\xbb\xbf)?(<\?xml[^>]*?encoding\s*=\s*.)[\w.-]+", rb"\2utf-8", data)
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, load_dtd=False, remove_pis=True
    )
    try:
        root: Any = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()
        raise BulletMLError(file, error.lineno or 1, f"bad XML: {cause}") from None
    reader = _Reader(file, root.tag[: root.tag.find("}") + 1])
    if reader.name(root) != "bulletml":
        raise reader.error(root, f"the root element is <{reader.name(root)}>, not <bulletml>")
    doctype = root.getroottree().docinfo.internalDTD
    if doctype is not None and (entities := doctype.entities()):
        raise reader.error(
            root, f"the DOCTYPE declares the entity {entities[0].name}; write it out"
        )
    comments = [comment.text or "" for comment in root.itersiblings(preceding=True)] or [""]
    etree.strip_tags(root, etree.Comment)
    reader.skip_cosmetics(root)
    return reader.node(root, 0), comments[-1].strip().partition("\n")[0]


def encoding_of(data: bytes) -> str:
    """The encoding of a document, even of one that has mistakes."""
    if codec := _japanese_codec(data):
        return codec
    root: Any = etree.fromstring(data, etree.XMLParser(recover=True, resolve_entities=False))
    return "utf-8" if root is None else root.getroottree().docinfo.encoding


def _japanese_codec(data: bytes) -> str | None:
    """Python's codec for the encoding that `data` declares, if that is a Japanese one."""
    declared = _DECLARED_ENCODING.match(data)
    name = re.sub("[-_]", "", declared[1].decode().lower()) if declared else ""
    return next((c for c, names in _JAPANESE_CODECS.items() if re.fullmatch(names, name)), None)


@dataclass
class _Reader:
    file: str
    namespace: str

    def error(self, element: Any, cause: str) -> BulletMLError:
        return BulletMLError(self.file, element.sourceline, cause)

    def name(self, element: Any) -> str:
        if element.tag is etree.Entity:
            raise self.error(element.getparent(), f"the entity {element.text} is never loaded")
        name = str(element.tag).removeprefix(self.namespace)
        if name.startswith("{") and element.prefix:
            return f"{element.prefix}:{name.partition('}')[2]}"
        return name

    def skip_cosmetics(self, root: Any) -> None:
        """Remove cosmetic elements, and warn once of each kind of them and of such attributes."""
        first: dict[str, Any] = {}
        for element in root.iter(etree.Element):
            for name in (element.tag, *element.attrib):
                if (local := name.rpartition("}")[2]).lower() in COSMETIC:
                    shown = f"<{local}>" if name == element.tag else f"the attribute {local}"
                    first.setdefault(shown, element)
        for shown, element in first.items():
            cause = f"{shown} is another library's cosmetic extension, and is ignored"
            warnings.warn(str(self.error(element, cause)), stacklevel=1)
        tags = [f"{{*}}{shown[1:-1]}" for shown in first if shown.startswith("<")]
        etree.strip_elements(root, *tags, with_tail=False)

    def node(self, element: Any, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise self.error(element, f"elements are nested more than {MAX_NESTING} deep")
        node = Node(self.name(element), element.sourceline, *map(element.get, ("label", "type")))
        if depth and node.type is not None and node.type not in TYPES:
            raise self.error(element, f"unknown type {node.type!r}{hint(node.type, TYPES)}")
        for child in element:
            if self.belongs(child, node.tag):
                node.children.append(self.node(child, depth + 1))
        if node.tag in NUMERIC:
            node.value = self.expression(element, node.tag)
        used = [int(n) for op, n in node.value if op == PARAM]
        node.arity = max([0, *used, *(child.arity for child in node.children)])
        return node

    def belongs(self, element: Any, parent: str) -> bool:
        """Whether a child counts. libbulletml skips a stray one, unless it would have to run it."""
        tag = self.name(element)
        if tag in CHILDREN[parent]:
            return True
        if ":" in tag:
            raise self.error(element, f"<{tag}> is another library's extension, not BulletML")
        if tag not in CHILDREN:
            raise self.error(element, f"unknown element <{tag}>{hint(tag, CHILDREN)}")
        misplaced = self.error(element, f"<{tag}> does not belong in <{parent}>")
        if parent in ("action", "repeat", *NUMERIC):
            raise misplaced
        warnings.warn(f"{misplaced}, and is ignored", stacklevel=1)
        return False

    def expression(self, element: Any, tag: str) -> Postfix:
        text = element.text or ""
        try:
            return postfix(text)
        except ValueError as error:
            line = " ".join(text.split())
            shown = repr(line if len(line) <= 60 else f"{line[:57]}...")
            raise self.error(element, f"bad expression {shown} in <{tag}>: {error}") from None

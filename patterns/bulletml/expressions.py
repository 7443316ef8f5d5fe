"""Compile the arithmetic in an element's text to postfix instructions."""

import math
import re
import reprlib

from . import bytecode as b

Postfix = list[tuple[int, float]]
"""Each instruction, with the value of a NUMBER or the n of a PARAM `$n`."""

_TOKEN = re.compile(r"[0-9.]+(?:[eE][-+]?[0-9]+)?|\$?\w[\w.]*|\S")
_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_VARIABLES = {"$rank": (b.RANK, 0), "$rand": (b.RAND, 0)}
_VARIABLES |= {f"${n}": (b.PARAM, n) for n in range(1, b.MAX_PARAMS + 1)}
_SUMS = {"+": b.ADD, "-": b.SUBTRACT}
_PRODUCTS = {"*": b.MULTIPLY, "/": b.DIVIDE, "%": b.MODULO}


def postfix(text: str) -> Postfix:
    """The instructions for `text`, which is 0 if empty. A ValueError says what is wrong."""
    parser = _Parser(_TOKEN.findall(text) or ["0"])
    parser.sum(0)
    if parser.ahead:
        raise ValueError(f"expected an operator, not {reprlib.repr(parser.ahead)}")
    return parser.output


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = iter(tokens)
        self.ahead = next(self._tokens)
        self.output: Postfix = []

    def take(self) -> str:
        token, self.ahead = self.ahead, next(self._tokens, "")
        return token

    def sum(self, depth: int) -> None:
        self.product(depth)
        while self.ahead in _SUMS:
            operator = _SUMS[self.take()]
            self.product(depth)
            self.output.append((operator, 0))

    def product(self, depth: int) -> None:
        self.factor(depth)
        while self.ahead in _PRODUCTS:
            operator = _PRODUCTS[self.take()]
            self.factor(depth)
            self.output.append((operator, 0))

    def factor(self, depth: int) -> None:
        negative = False
        while self.ahead in _SUMS:
            negative ^= self.take() == "-"
        if (token := self.take()) != "(":
            self.output.append(_value(token))
        elif depth == b.MAX_BRACKETS:
            raise ValueError(f"brackets are nested more than {b.MAX_BRACKETS} deep")
        else:
            self.sum(depth + 1)
            if (token := self.take()) != ")":
                raise ValueError(f"expected an operator or ')', not {_shown(token)}")
        if negative:
            self.output.append((b.NEGATE, 0))


def _value(token: str) -> tuple[int, float]:
    if token in _VARIABLES:
        return _VARIABLES[token]
    if token.startswith("$"):
        raise ValueError(f"unknown variable {_shown(token)}; there are $rank, $rand and $1 to $9")
    if not _NUMBER.fullmatch(token):
        raise ValueError(f"expected a number, a variable or '(', not {_shown(token)}")
    if math.isinf(float(token)):
        raise ValueError(f"{_shown(token)} is too large")
    return b.NUMBER, float(token)


def _shown(token: str) -> str:
    return reprlib.repr(token) if token else "the end"

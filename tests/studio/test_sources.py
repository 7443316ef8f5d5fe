"""The lines of code that the studio shows."""

import pytest

from curtainfire.studio.sources import Site, Sources

XML = '<?xml version="1.0" encoding="{}"?>\r\n<bulletml>\r\n\t<!-- {} -->\r\n<unclosed>'
PYTHON = "# coding: {}\r\nif True:\r\n\t<!-- {} -->\r\n"


@pytest.mark.parametrize(
    ("name", "declared", "codec", "word"),
    [
        ("a.xml", "x-sjis", "cp932", "弾幕①"),
        ("a.xml", "UTF-16", "utf-16", "弾幕"),
        ("a.xml", "UTF-8", "utf-8-sig", "弾幕"),
        ("a.xml", "ISO-8859-1", "latin-1", "épée"),
        ("a.py", "shift_jis", "shift_jis", "弾幕"),
        ("a.py", "utf-8", "utf-8-sig", "弾幕"),
    ],
)
def test_a_file_is_shown_in_its_own_encoding_even_if_it_has_a_mistake(
    tmp_path, name, declared, codec, word
):
    text = (XML if name == "a.xml" else PYTHON).format(declared, word)
    (path := tmp_path / name).write_bytes(text.encode(codec))
    assert Sources([path]).around(Site(str(path), 3), 0, 0) == {3: f"<!-- {word} -->"}


@pytest.mark.parametrize("name", ["a.xml", "a.py"])
@pytest.mark.parametrize("data", [b"", b"\xff\0\xfe", XML.format("none", "").encode()])
def test_a_file_that_cannot_be_decoded_raises_nothing(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    assert Sources([path]).around(Site(str(path), 9), 0, 0) == {}

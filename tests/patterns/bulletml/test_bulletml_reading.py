import contextlib
import math
import warnings

import pytest
from barrage import SHOT, action, document, fire, ref, repeat, save, speed, start, wait
from hypothesis import given
from hypothesis import strategies as st
from support import run, seeded, world

import curtainfire as cf
from curtainfire.patterns.bulletml.document import CHILDREN


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("barrages")


def value_of(folder, text):
    top, rest = ref("shoot", 3, -2), action("shoot", fire(speed(text)))
    return run(start(folder, top, rest, rank=0.25, rand=0.5), 1).bullets.speed[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("8 - 3 - 2", 3),
        ("8 / 4 / 4", 0.5),
        ("--2", 2),
        ("-(-2)", 2),
        ("1--2", 3),
        ("+.5 + 5.", 5.5),
        ("1e3 % 7", 6),
        ("-7 % 4", -3),
        ("", 0),
        ("$rank + $rand", 0.75),
        ("$1 * -$2", 6),
        ("$3", 1),
        ("1 <!-- and --> &#43;\n2", 3),
        ("<![CDATA[4]]>", 4),
        ("1+1*(" * 64 + "1+1*1" + ")" * 64, 66),
    ],
)
def test_expressions_are_ordinary_arithmetic(folder, text, value):
    assert value_of(folder, text) == value


sums = st.recursive(
    st.sampled_from(["1", "2.5", "7", "$rank", "$1", "$2"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " - ", "*", "/4+"]), inner).map("".join),
        inner.map("-({})".format),
    ),
    max_leaves=8,
)


@seeded
@given(sums)
def test_expressions_agree_with_python(folder, text):
    plain = text.replace("$rank", "0.25").replace("$1", "3").replace("$2", "(-2)")
    assert math.isclose(value_of(folder, text), eval(plain), rel_tol=1e-6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("<wait>1</fire>", "bad XML"),
        ("<fier/>", "unknown element <fier>; did you mean 'fire'"),
        ('<py:if xmlns:py="urn:py"/>', "<py:if> is another library's"),
        ("<speed>1</speed>", "<speed> does not belong in <action>"),
        (ref("tpo"), "no <action> has the label 'tpo'"),
        (ref("top", kind="fire"), "no <fire> has the label 'top'"),
        ("<actionRef/>", "has no label"),
        (fire(speed(1, "fast")), "unknown type 'fast'"),
        ("<fire/>", "<fire> has no <bullet> or <bulletRef>"),
        ("<repeat><action/></repeat>", "has no <times>"),
        ("<repeat><times>1</times></repeat>", "has no <action>"),
        ("<changeSpeed><speed>1</speed></changeSpeed>", "has no <term>"),
        ("<changeDirection><term>1</term></changeDirection>", "has no <direction>"),
        (action("top2", ""), "is inside another element"),
        (wait("1 +"), "not the end"),
        (wait("(1"), "expected an operator or"),
        (wait("1 2"), "expected an operator"),
        (wait("1,5"), "expected an operator"),
        (wait("1.2.3"), "not '1.2.3'"),
        (wait("nan"), "not 'nan'"),
        (wait("1e999"), "too large"),
        (wait("$0"), "unknown variable"),
        (wait("$10"), "unknown variable"),
        (wait("$loop.index"), "unknown variable '.loop.index'"),
        (wait("__import__('os')"), "bad expression"),
        (wait("(" * 5000), "nested more than 64"),
        ("<action>" * 120 + "</action>" * 120, "nested more than 100"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_file_gets_its_name_line_and_cause(folder, line, cause):
    with pytest.raises(cf.BulletMLError, match=rf"barrage\.xml, line 3: .*{cause}"):
        start(folder, f"\n{SHOT}\n{line}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "bad XML"),
        ("<svg/>", "the root element is <svg>"),
        (f"<bulletml>{action('main', SHOT)}</bulletml>", 'label that starts "top"'),
        (document(SHOT) + " " * 2**20, "larger than 1 MB"),
        (document(wait("+".join("1" * 300_000))), "more than 500,000 instructions"),
        ('<!DOCTYPE bulletml [<!ENTITY n "1">]>' + document(wait("&n;")), "declares the entity n"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_barrage_is_refused(folder, text, cause):
    with pytest.raises(cf.BulletMLError, match=cause):
        cf.load(save(folder, text))


def test_a_dtd_is_never_loaded(folder):
    dtd = save(folder, '<!ENTITY n "1">', "mine.dtd").as_uri()
    with pytest.raises(cf.BulletMLError, match=r"&n; is never loaded|'n' not defined"):
        cf.load(save(folder, f'<!DOCTYPE bulletml SYSTEM "{dtd}">{document(wait("&n;"))}'))


def test_what_libbulletml_skips_is_skipped(folder):
    unused = action("unused", ref("missing"))
    top = f'<fire label="a"><bullet>{wait(5)}</bullet><speed label="b">2</speed></fire>'
    with pytest.warns(UserWarning, match="line 1: <wait> does not belong in <bullet>"):
        assert run(start(folder, top, unused), 1).bullets.speed.tolist() == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "shift_jis", "euc-jp"])
def test_any_declared_encoding_is_read(folder, encoding):
    text = document(ref("弾幕"), action("弾幕", fire(speed("\r\n2\r\n"))))
    text = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n{text}'
    stage = cf.load(save(folder, text.encode(encoding), "弾 幕.XML"))
    assert run(stage.world(), 1).bullets.speed.tolist() == [2]


NAMESPACE = "http://www.asahi-net.or.jp/~cs8k-cyu/bulletml"
SHIFT_JIS = [
    "Shift_JIS",
    "shift-jis",
    "SJIS",
    "x-sjis",
    "Windows-31J",
    "CP932",
    "MS932",
    "MS_Kanji",
]


@pytest.mark.parametrize(
    ("declared", "codec", "label"),
    [
        *((name, "cp932", "弾幕①㈱髙ソ表ｱ") for name in [*SHIFT_JIS, "csShiftJIS", "windows-932"]),
        *((name, "euc_jis_2004", "弾幕①ｱ") for name in ("EUC-JP", "x-euc-jp", "eucJP-ms")),
        ("EUC-JP", "euc_jp", "弾幕丂"),
        ("ISO-2022-JP", "iso2022_jp", "弾幕"),
        ("UTF-16", "utf-16", "弾幕①"),
        ("UTF-16BE", "utf-16-be", "弾幕①"),
        ("Shift_JIS", "utf-8-sig", "弾幕①"),  # an editor saved it anew, and left the first line
        ("Shift_JIS", "utf-16", "弾幕①"),
        ("windows-1252", "cp1252", "é€"),
    ],
)
def test_a_file_with_the_standard_namespace_is_read_in_its_encoding(folder, declared, codec, label):
    text = document(ref(label), action(label, fire(speed(2))))
    text = text.replace("<bulletml", f'<bulletml xmlns="{NAMESPACE}"')
    text = f"<?xml version='1.0' encoding='{declared}'?>\r\n<!-- {label} -->{text}"
    stage = cf.load(save(folder, text.encode(codec)))
    assert stage.about == label and run(stage.world(), 1).bullets.speed.tolist() == [2]


def test_bytes_that_are_not_of_the_declared_encoding_get_their_line(folder):
    with pytest.raises(cf.BulletMLError, match=r"line 2: .*not in the encoding"):
        cf.load(save(folder, b'<?xml version="1.0" encoding="SJIS"?>\n<!-- \x81 -->'))


@pytest.mark.parametrize(
    ("top", "named"),
    [
        ("<fire><bullet><sprite>a.png</sprite><speed>2</speed></bullet></fire>", "<sprite>"),
        ("<color><red>1</red></color><color/>" + fire(speed(2)), "<color>"),
        (fire('<x:scale xmlns:x="urn:x">3</x:scale>' + speed(2)), "<scale>"),
        (fire(speed("1<scale>3</scale>+1")), "<scale>"),
        ('<fire><bullet color="red"><speed>2</speed></bullet></fire>', "the attribute color"),
    ],
)
def test_a_cosmetic_extension_is_skipped_with_one_warning(folder, top, named):
    with pytest.warns(UserWarning, match=f"line 1: {named} .* is ignored") as warned:
        assert run(start(folder, top), 1).bullets.speed.tolist() == [2]
    assert len(warned) == 1


def plays_or_is_explained(folder, text):
    w = world(capacity=200)
    with warnings.catch_warnings(action="ignore"):
        try:
            w.start(cf.bulletml(w, save(folder, text)))
        except cf.BulletMLError as error:
            assert error.line and "barrage.xml" in str(error)
        for _ in range(4):
            with contextlib.suppress(cf.BulletMLError):
                w.step()
    w.engine.bullets.validate()
    assert math.isfinite(w.bullets.x.sum() + w.bullets.y.sum() + w.bullets.speed.sum())


numbers = st.sampled_from(["0", "1", "3", "-1", "$1", "$1*$1+9", "1/$2", "1e12", "$rand", "5%$1"])
labels = st.sampled_from(["top", "a"])
kinds = st.sampled_from(["aim", "absolute", "relative", "sequence"])
ramps = st.sampled_from(
    [("changeSpeed", "speed"), ("changeDirection", "direction"), ("accel", "vertical")]
)


@st.composite
def changes(draw):
    (tag, inner), kind = draw(ramps), draw(kinds)
    value = f'<{inner} type="{kind}">{draw(numbers)}</{inner}>'
    return f"<{tag}>{value}<term>{draw(numbers)}</term></{tag}>"


commands = st.recursive(
    st.one_of(
        st.builds(wait, numbers),
        st.builds(ref, labels, numbers, numbers),
        changes(),
        st.just("<vanish/>"),
    ),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3).map("".join),
        st.builds(repeat, numbers, inner),
        st.builds(fire, st.builds(speed, numbers, kinds), inner, inner),
    ),
    max_leaves=8,
)


@seeded
@given(commands, commands)
def test_any_script_plays_or_is_explained(folder, top, other):
    plays_or_is_explained(folder, document(fire("", top) + top, action("a", other)))


@seeded
@given(commands, st.data())
def test_any_damage_is_played_or_explained(folder, top, data):
    text = document(top, action("a", SHOT)).encode()
    tags = st.sampled_from([f"<{tag}/>".encode() for tag in CHILDREN])
    cut = data.draw(st.sampled_from([k for k, byte in enumerate(text) if byte in b"<$1"]))
    patch = data.draw(st.one_of(tags, st.binary(max_size=3)))
    plays_or_is_explained(folder, text[:cut] + patch + text[cut + data.draw(st.integers(0, 1)) :])

"""Small pieces of BulletML, for tests."""

from support import world

import curtainfire as cf

SHOT = "<fire><bullet/></fire>"


def document(top, rest="", kind="vertical"):
    return f'<bulletml type="{kind}"><action label="top">{top}</action>{rest}</bulletml>'


def direction(value, kind="absolute"):
    return f'<direction type="{kind}">{value}</direction>'


def speed(value, kind="absolute"):
    return f'<speed type="{kind}">{value}</speed>'


def wait(frames):
    return f"<wait>{frames}</wait>"


def repeat(times, body):
    return f"<repeat><times>{times}</times><action>{body}</action></repeat>"


def change(tag, term, body):
    return f"<{tag}><term>{term}</term>{body}</{tag}>"


def ref(label, *params, kind="action"):
    inside = "".join(f"<param>{param}</param>" for param in params)
    return f'<{kind}Ref label="{label}">{inside}</{kind}Ref>'


def action(label, body):
    return f'<action label="{label}">{body}</action>'


def fire(muzzle="", *actions):
    inside = "".join(f"<action>{body}</action>" for body in actions)
    return f"<fire>{muzzle}<bullet>{inside}</bullet></fire>"


def save(folder, text, name="barrage.xml"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def start(folder, top, rest="", *, w=None, kind="vertical", at=(0, 0), **options):
    """A world with no walls to speak of, in which the barrage has been started."""
    w = world(margin=10_000, player_at=(0, 100)) if w is None else w
    w.start(cf.bulletml(w, save(folder, document(top, rest, kind)), at=at, **options))
    return w

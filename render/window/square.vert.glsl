#version 330
#include sprite.glsl

uniform vec2 grid;  // the origin and the unit of `where`

in uint where, form, ink;  // as drawlist.py packs them

void main() {
    vec2 centre = grid.x + grid.y * vec2(where & 0xFFFFu, where >> 16);
    float angle = float(form >> 11 & 1023u) * (6.2831853 / 1024.0);
    float half_side = form == 0u ? 0.0 : uintBitsToFloat((form >> 21) + (126u << 7) << 16);
    vec2 heading = vec2(cos(angle), sin(angle));
    sprite(centre, heading, vec2(half_side), form & 1023u, ink, ink >> 24, (form & 1024u) != 0u);
}

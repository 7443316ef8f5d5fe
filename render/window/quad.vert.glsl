#version 330
#include sprite.glsl

in float x, y, cosine, sine, half_length, half_breadth;
in uvec2 style;

void main() {
    vec2 halves = vec2(half_length, half_breadth);
    bool glows = style.x >> 31 != 0u;
    sprite(vec2(x, y), vec2(cosine, sine), halves, style.x & 1023u, style.y, style.x >> 16 & 255u, glows);
}

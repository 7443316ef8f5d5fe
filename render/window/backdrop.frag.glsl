#version 330

uniform sampler2D tile;
uniform float alpha;

in vec2 at, outward;

out vec4 pixel;

void main() {
    bool off = max(abs(outward.x), abs(outward.y)) > 1.0;
    vec4 shown = texture(tile, at).bgra * alpha;
    pixel = off ? vec4(0.0, 0.0, 0.0, 1.0) : shown;
}

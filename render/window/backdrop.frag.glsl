#version 330

uniform sampler2D tile;
uniform vec2 field;
uniform vec4 camera;
uniform vec4 place;  // left, top, width and height
uniform float alpha;

in vec2 at;

out vec4 pixel;

void main() {
    pixel = texture(tile, (vec2(at.x, field.y - at.y) - place.xy) / place.zw).bgra * alpha;
    // A field that has shrunk shows its edges. One that only shakes does not.
    bvec2 shrunk = lessThan(abs(camera.xy), vec2(1.0));
    bvec2 off = greaterThan(abs(at - field / 2.0), field / 2.0);
    if (shrunk.x && off.x || shrunk.y && off.y) pixel = vec4(0.0, 0.0, 0.0, 1.0);
}

#version 330

uniform vec2 field;
uniform vec4 camera;  // scale, then offset
uniform vec4 place;  // left, top, width and height

out vec2 at;  // in tiles
out vec2 outward;  // beyond 1 where the field's edge shows

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    vec2 on_field = (corner * field - camera.zw) / camera.xy;
    at = (vec2(on_field.x, field.y - on_field.y) - place.xy) / place.zw;
    // A field that has shrunk shows its edges. One that only shakes does not.
    outward = vec2(lessThan(abs(camera.xy), vec2(1.0))) * (on_field / field * 2.0 - 1.0);
}

#version 330

uniform vec2 field;
uniform vec4 camera;  // scale, then offset

out vec2 at;  // in the field's pixels

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    at = (corner * field - camera.zw) / camera.xy;
}

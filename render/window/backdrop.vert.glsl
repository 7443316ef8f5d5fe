#version 330

uniform float aspect, scroll;

out vec2 at;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    at = vec2(corner.x, (1.0 - corner.y) * aspect - scroll);
}

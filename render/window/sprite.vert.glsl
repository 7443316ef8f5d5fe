#version 330

uniform vec2 field;
uniform float scale;  // screen pixels to each of the field's
uniform float sharpness;

in float x, y, cosine, sine, half_length, half_breadth;
in uvec2 style;

out vec2 place;  // in texels, within the chosen size of the picture
flat out float side, picture;
flat out vec4 opacity;
flat out vec3 color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 along = vec2(cosine, sine) * half_length, across = vec2(-sine, cosine) * half_breadth;
    vec2 at = vec2(x, y) + corner.x * along + corner.y * across;
    gl_Position = vec4(at / field * 2.0 - 1.0, 0.0, 1.0);

    side = exp2(clamp(floor(log2(2.0 * sharpness * half_breadth * scale)), 1.0, 8.0));
    place = (vec2(corner.x, -corner.y) + 1.0) * 0.5 * side;
    picture = float(style.x & 255u);
    float alpha = float(style.x >> 16 & 255u) / 255.0, glow = float(style.x >> 24) / 255.0;
    opacity = alpha * vec4(1.0, 1.0, 1.0, 1.0 - glow);
    color = alpha * vec3(style.y >> 16, style.y >> 8 & 255u, style.y & 255u) / 255.0;
}

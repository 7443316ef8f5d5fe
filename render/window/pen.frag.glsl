#version 330

uniform sampler2D glyphs, picture;

in vec2 at;
flat in vec4 shape, ink;
flat in vec2 origin;

out vec4 pixel;

void main() {
    if (origin.x >= 0.0) {
        pixel = ink * texelFetch(glyphs, ivec2(origin + shape.xy + vec2(at.x, -at.y)), 0).r;
        return;
    }
    if (origin.x < -1.5) {
        pixel = ink * texture(picture, 0.5 + vec2(at.x, -at.y) / (2.0 * shape.xy));
        return;
    }
    vec2 beyond = abs(at) - shape.xy + shape.z;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    if (shape.w > 0.0) edge = max(edge, -edge - shape.w);
    pixel = ink * clamp(0.5 - edge, 0.0, 1.0);
}

#version 330

uniform vec2 field;
uniform vec4 camera;  // scale, then offset
uniform float scale;  // screen pixels to each of the field's
uniform float sharpness;
uniform int page;  // its side
uniform isampler2D places;

in float x, y, cosine, sine, half_length, half_breadth;
in uvec2 style;

out vec2 place;  // in texels, within the chosen size of the picture
flat out float side;
flat out vec3 origin;  // left, top and page
flat out vec4 opacity;
flat out vec3 color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 along = vec2(cosine, sine) * half_length, across = vec2(-sine, cosine) * half_breadth;
    vec2 at = vec2(x, y) + corner.x * along + corner.y * across;
    gl_Position = vec4((at * camera.xy + camera.zw) / field * 2.0 - 1.0, 0.0, 1.0);

    int picture = int(style.x & 1023u);
    float largest = float(texelFetch(places, ivec2(0, picture), 0).y);
    float level = ceil(log2(largest / (2.0 * sharpness * half_breadth * scale)));
    int last = textureSize(places, 0).x - 1;
    ivec2 square = texelFetch(places, ivec2(clamp(level, 0.0, float(last)), picture), 0).xy;
    origin = vec3(square.x % page, square.x / page % page, square.x / page / page);
    side = float(square.y);
    place = (vec2(corner.x, -corner.y) + 1.0) * 0.5 * side;
    float alpha = float(style.x >> 16 & 255u) / 255.0, glow = float(style.x >> 24) / 255.0;
    opacity = alpha * vec4(1.0, 1.0, 1.0, 1.0 - glow);
    color = alpha * vec3(style.y >> 16, style.y >> 8 & 255u, style.y & 255u) / 255.0;
}

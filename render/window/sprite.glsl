// What the vertex shaders of quads and of squares share.

uniform vec2 field;
uniform vec4 camera;  // scale, then offset
uniform float scale;  // screen pixels to each of the field's
uniform float sharpness;
uniform int page_bits;  // of its side
uniform isampler2D places;

out vec2 place;  // in texels, within the chosen size of the picture
flat out float side;
flat out vec3 origin;  // left, top and page
flat out vec4 opacity;
flat out vec3 color;

void sprite(vec2 centre, vec2 heading, vec2 halves, uint picture, uint rgb, uint cover, bool glows) {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 at = centre + mat2(heading, -heading.y, heading.x) * (corner * halves);
    gl_Position = vec4((at * camera.xy + camera.zw) / field * 2.0 - 1.0, 0.0, 1.0);

    float largest = float(texelFetch(places, ivec2(0, picture), 0).y);
    float level = ceil(log2(largest / (2.0 * sharpness * halves.y * scale)));
    int last = textureSize(places, 0).x - 1;
    ivec2 square = texelFetch(places, ivec2(clamp(level, 0.0, float(last)), picture), 0).xy;
    origin = vec3((square.xxx >> ivec3(0, 1, 2) * page_bits) & ((1 << page_bits) - 1));
    side = float(square.y);
    place = (vec2(corner.x, -corner.y) + 1.0) * 0.5 * side;
    float alpha = float(cover) / 255.0;
    opacity = alpha * vec4(1.0, 1.0, 1.0, glows ? 0.0 : 1.0);
    color = alpha * vec3(rgb >> 16 & 255u, rgb >> 8 & 255u, rgb & 255u) / 255.0;
}

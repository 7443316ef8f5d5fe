#version 330

uniform sampler2DArray bases, tints;

in vec2 place;
flat in float side, picture;
flat in vec4 opacity;
flat in vec3 color;

out vec4 pixel;

void main() {
    vec2 sheet = vec2(textureSize(bases, 0).xy);
    vec2 texel = clamp(place, 0.5, side - 0.5) + vec2(sheet.x - 2.0 * side, 0.0);
    vec3 at = vec3(texel / sheet, picture);
    pixel = texture(bases, at).bgra * opacity + vec4(texture(tints, at).r * color, 0.0);
}

#version 330

uniform sampler2DArray bases, tints;

in vec2 place;
flat in float side;
flat in vec3 origin;
flat in vec4 opacity;
flat in vec3 color;

out vec4 pixel;

void main() {
    vec2 texel = origin.xy + clamp(place, 0.5, side - 0.5);
    vec3 at = vec3(texel / vec2(textureSize(bases, 0).xy), origin.z);
    pixel = texture(bases, at).bgra * opacity + vec4(texture(tints, at).r * color, 0.0);
}

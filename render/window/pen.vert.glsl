#version 330

uniform vec2 screen;

in vec4 box;    // centre and half size, in pixels
in vec4 form;   // heading, corner radius, outline width
in vec2 glyph;  // its top left texel; -1 for a plain shape, and -2 for the picture
in vec4 color;

out vec2 at;
flat out vec4 shape, ink;
flat out vec2 origin;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    at = corner * (box.zw + (glyph.x == -1.0 ? 1.0 : 0.0));
    vec2 pixel = box.xy + at.x * form.xy + at.y * vec2(-form.y, form.x);
    gl_Position = vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0);
    shape = vec4(box.zw, form.zw);
    ink = vec4(color.rgb / 255.0, 1.0) * color.a / 255.0;
    origin = glyph;
}

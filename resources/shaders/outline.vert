#version 330 core

in vec2 corner;

uniform vec4 outlineBox; // Two corners, in clip space.

void main() {
    gl_Position = vec4(mix(outlineBox.xy, outlineBox.zw, corner), 0.0, 1.0);
}

#version 330 core

in vec2 corner;

uniform vec4 sheetBox; // Two corners, in clip space.

out vec2 screen; // From 0 to 1 across the view.

// It lies at the far plane, so that a sheet which is hidden shows only where there is no mesh.
void main() {
    gl_Position = vec4(mix(sheetBox.xy, sheetBox.zw, corner), 1.0, 1.0);
    screen = 0.5 + 0.5 * gl_Position.xy;
}

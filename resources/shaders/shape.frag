#version 330 core

in vec3 position;
in vec3 facing;
flat in vec4 ownLayers;

uniform vec4 eye;
uniform float viewHeight;

out vec4 pixel;

// The normal, at half its length unless the surface is toon, and a measure of depth that is linear across the picture of a plane.
void main() {
    pixel = vec4(normalize(gl_FrontFacing ? facing : -facing) * (0.5 + 0.5 * ownLayers.w),
                 eye.w > 0.0 ? gl_FragCoord.w : dot(position, eye.xyz) / viewHeight);
}

#version 330 core

in vec3 position;
in vec3 facing;

uniform vec4 eye;
uniform float viewHeight;

out vec4 pixel;

// The normal, and a measure of depth that is linear across the picture of a plane.
void main() {
    pixel = vec4(normalize(gl_FrontFacing ? facing : -facing),
                 eye.w > 0.0 ? gl_FragCoord.w : dot(position, eye.xyz) / viewHeight);
}

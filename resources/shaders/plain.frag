#version 330 core

flat in vec4 ownGlow; // Lines and masks carry their display colour here.

out vec4 pixel;

void main() {
    pixel = ownGlow;
}

#version 330 core

in vec2 screen;

out vec4 pixel;

void main() {
    vec4 photo = photoAt(vec4(wayThrough(screen), 0.0));
    if (photo.a == 0.0) {
        discard;
    }
    pixel = vec4(asFilmed(photo.rgb), 1.0);
}

#version 330 core

in vec2 screen;

out vec4 pixel;

void main() {
    vec3 way = wayThrough(screen);
    vec3 light = surroundings(way, 0.0);
#ifdef FOG
    light = light * clearness(startOfRay(screen), way, 1e9) + ambienceAt(screen).rgb;
#endif
    pixel = vec4(finished(light), 1.0);
}

#version 330 core

noperspective in vec2 local;
in vec4 ink;
flat in vec4 shape;

uniform float pixelRatio;

out vec4 pixel;

void main() {
    float nearest = clamp(local.x, 0.0, shape.x);
    float radius = mix(shape.y, shape.z, nearest / max(shape.x, 1e-3));
    float outside = shape.w > 0.5 ? max(abs(local.y) - radius, max(-local.x, local.x - shape.x))
                                  : length(vec2(local.x - nearest, local.y)) - radius;
    pixel = vec4(ink.rgb, ink.a * clamp(0.5 - outside * pixelRatio, 0.0, 1.0));
}

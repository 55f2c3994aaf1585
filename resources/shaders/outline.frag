#version 330 core

uniform sampler2D mask;
uniform float pixelRatio;
uniform vec3 outlineColour;

out vec4 pixel;

float covered(vec2 offset) {
    return texture(mask, (gl_FragCoord.xy + offset * pixelRatio) / vec2(textureSize(mask, 0))).r;
}

// Each of the four taps blends four texels, which rounds and softens the band around the mask.
void main() {
    float near = covered(vec2(1.5, 0.5)) + covered(vec2(-0.5, 1.5)) + covered(vec2(-1.5, -0.5)) + covered(vec2(0.5, -1.5));
    pixel = vec4(outlineColour, min(1.0, 1.2 * near) * (1.0 - texelFetch(mask, ivec2(gl_FragCoord.xy), 0).r));
}

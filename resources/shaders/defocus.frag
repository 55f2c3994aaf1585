#version 330 core

in vec2 screen;

uniform vec2 focus; // Its distance, and the radius of the blur of what is endlessly far, over the view's height.

out vec4 pixel;

float blurAt(vec2 place) {
    return min(focus.y * abs(1.0 - focus.x / depthOfShape(textureLod(shapeMap, place, 0.0))), 0.04);
}

// A disc of taps, laid over the sharp picture as far as that is blurred. A tap counts if its own blur reaches here, so
// that what is sharp does not smear over what lies behind it.
void main() {
    const float taps = 20.0;
    float own = blurAt(screen);
    float opacity = smoothstep(0.6, 2.0, own * viewSize.y * pixelRatio);
    if (opacity == 0.0) {
        discard;
    }
    vec4 sum = vec4(textureLod(echoMap, screen, 0.0).rgb, 1.0);
    for (float tap = 0.5; tap < taps; ++tap) {
        float apart = own * sqrt(tap / taps);
        vec2 at = screen + apart * vec2(cos(2.4 * tap) * viewSize.y / viewSize.x, sin(2.4 * tap));
        sum += smoothstep(0.5, 1.0, blurAt(at) / apart) * vec4(textureLod(echoMap, at, 0.0).rgb, 1.0);
    }
    pixel = vec4(finished(sum.rgb / sum.a), opacity);
}

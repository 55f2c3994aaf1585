#version 330 core

uniform sampler2D shapeMap;
uniform vec4 eye;
uniform float inkShare;
uniform vec3 ink;

out vec4 pixel;

vec4 shapeAt(ivec2 offset) {
    return texelFetch(shapeMap, ivec2(gl_FragCoord.xy) + offset, 0);
}

bool isToon(vec4 shape) {
    return dot(shape.xyz, shape.xyz) > 0.5;
}

vec3 normalOf(vec4 shape) {
    return isToon(shape) ? shape.xyz : 2.0 * shape.xyz;
}

vec4 nearer(vec4 one, vec4 other) {
    return other.xyz == vec3(0.0) || (one.xyz != vec3(0.0) && one.w > other.w) ? one : other;
}

// The rule of core/render/methods/toon.cpp.
void main() {
    ivec2 size = textureSize(shapeMap, 0);
    ivec2 room = min(ivec2(gl_FragCoord.xy), size - 1 - ivec2(gl_FragCoord.xy));
    float reach = max(inkShare * float(size.y) / 2.0, 1.0);
    vec4 middle = shapeAt(ivec2(0));
    float found = 0.0;
    for (int pair = 0; pair < 4; ++pair) {
        float angle = float(pair) * radians(45.0);
        ivec2 offset = clamp(ivec2(round(reach * vec2(cos(angle), sin(angle)))), -room, room);
        vec4 one = shapeAt(offset);
        vec4 other = shapeAt(-offset);
        float crease = max(distance(normalOf(one), normalOf(middle)), distance(normalOf(other), normalOf(middle)));
        float rise = abs(one.w + other.w - 2.0 * middle.w);
        bool steps = rise > 0.04 * (eye.w > 0.0 ? max(max(one.w, other.w), middle.w) : 1.0);
        found += float(steps ? isToon(nearer(middle, nearer(one, other)))
                             : crease * crease > 0.6 && (isToon(one) || isToon(other) || isToon(middle)));
    }
    // Where only one pair finds it, the line is thinning out, which smooths its edge.
    pixel = vec4(ink, min(found / 2.0, 1.0));
}

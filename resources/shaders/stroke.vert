#version 330 core

in vec2 corner;
in vec4 start; // With the width there, in pixels.
in vec4 end;
in vec4 colour;
in vec2 style; // The opacity at the end, and whether the ends are square.

uniform mat4 strokeProjection;
uniform vec2 viewSize;

noperspective out vec2 local; // Pixels along the stroke and across it.
out vec4 ink;
flat out vec4 shape; // Length, the two radii, and squareness.

void main() {
    vec4 a = strokeProjection * vec4(start.xyz, 1.0);
    vec4 b = strokeProjection * vec4(end.xyz, 1.0);

    // Liang-Barsky clipping to the near plane and to a box well around the view.
    const vec4 planes[5] = vec4[](vec4(0, 0, 1, 1), vec4(1, 0, 0, 2), vec4(-1, 0, 0, 2), vec4(0, 1, 0, 2), vec4(0, -1, 0, 2));
    vec2 kept = vec2(0.0, 1.0);
    for (int plane = 0; plane < 5; ++plane) {
        float atStart = dot(planes[plane], a);
        float atEnd = dot(planes[plane], b);
        float crossing = atStart / (atStart - atEnd);
        kept.x = atStart >= 0.0 ? kept.x : atEnd < 0.0 ? 2.0 : max(kept.x, crossing);
        kept.y = atEnd >= 0.0 || atStart < 0.0 ? kept.y : min(kept.y, crossing);
    }
    vec4 first = mix(a, b, kept.x);
    vec4 last = mix(a, b, kept.y);
    vec2 from = first.xy / first.w * viewSize / 2.0;
    vec2 to = last.xy / last.w * viewSize / 2.0;

    float span = distance(from, to);
    vec2 along = span > 1e-3 ? (to - from) / span : vec2(1.0, 0.0);
    shape = vec4(span, mix(vec2(start.w), vec2(end.w), kept) / 2.0, style.y);
    float margin = max(shape.y, shape.z) + 0.75;
    local = vec2(mix(-margin, span + margin, corner.x), mix(-margin, margin, corner.y));
    ink = vec4(colour.rgb, colour.a * mix(1.0, style.x, mix(kept.x, kept.y, corner.x)));

    vec4 own = mix(first, last, corner.x);
    vec2 place = from + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = kept.x > kept.y ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(place / viewSize * 2.0 * own.w, own.zw);
}

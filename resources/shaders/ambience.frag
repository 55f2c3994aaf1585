#version 330 core

in vec2 screen;

out vec4 pixel;

// What the fog along a ray scatters into it once. A lamp's steps are even in angle from it (Kulla and Fajardo 2012), and
// the sun's in the chance of scattering.
vec3 haze(vec3 from, vec3 way, float reach) {
    const float steps = 3.0;
    vec2 stretch = inFog(from, way, reach);
    float clear = exp(fog.x * (stretch.x - stretch.y));
    vec3 sum = (1.0 - clear) * (floorLight + ceilingLight) / 2.0;
    for (int lamp = 0; lamp < lampCount; ++lamp) {
        float nearest = dot(lamps[lamp].place.xyz - from, way);
        float gap = max(distance(from + nearest * way, lamps[lamp].place.xyz), 1e-3);
        vec2 angles = atan((stretch - nearest) / gap);
        for (float share = dither() / steps; share < 1.0; share += 1.0 / steps) {
            float along = stretch.x - log(1.0 - share * (1.0 - clear)) / fog.x;
            float weight = 1.0 - clear;
            if (lamps[lamp].place.w > 0.0) {
                float aside = gap * tan(mix(angles.x, angles.y, share));
                along = nearest + aside;
                weight = fog.x * exp(fog.x * (stretch.x - along)) * (angles.y - angles.x) * (gap + aside * aside / gap);
            }
            vec3 place = from + along * way;
            vec3 toLight;
            weight *= reaching(lamp, place, toLight) * unshadowed(lamp, place);
            weight *= clearness(place, toLight, distanceTo(lamp, place));
            float base = 1.0 + fog.z * fog.z - 2.0 * fog.z * dot(toLight, way);
            sum += lamps[lamp].colour.rgb * (weight * (1.0 - fog.z * fog.z) / (4.0 * steps * base * sqrt(base)));
        }
    }
    return fogColour * sum;
}

// The share of the surroundings that nearby surfaces leave open, from taps along a spiral that each pixel turns
// (McGuire and others 2012).
float openness(vec2 middle, vec4 shape, vec2 texel) {
    const float taps = 8.0;
    const float reach = 0.09; // Of the view's height.
    vec3 normal = normalize(shape.xyz);
    vec3 place = placeAt(middle, depthOfShape(shape));
    float radius = 1.5 * distance(place, placeAt(middle + vec2(0.0, reach), depthOfShape(shape)));
    float hidden = 0.0;
    for (float tap = 0.0; tap < taps; ++tap) {
        float share = (tap + fract(5.0 * dither())) / taps;
        float angle = 2.4 * tap + 2.0 * pi * dither();
        vec2 at = middle + reach * share * vec2(cos(angle) * viewSize.y / viewSize.x, sin(angle));
        at = (floor(clamp(at, 0.0, 0.9999) / texel) + 0.5) * texel;
        vec3 toOther = placeAt(at, min(depthOfShape(textureLod(shapeMap, at, 0.0)), 1e6)) - place;
        float apart = length(toOther) + 0.02 * radius;
        hidden += max(dot(toOther, normal) / apart - 0.1, 0.0) * clamp(2.0 - 2.0 * apart / radius, 0.0, 1.0);
    }
    return max(1.0 - 2.0 * hidden / taps, 0.0);
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(shapeMap, 0));
    vec2 middle = (floor(screen / texel) + 0.5) * texel;
    vec4 shape = textureLod(shapeMap, middle, 0.0);
    pixel = vec4(vec3(0.0), shape.xyz == vec3(0.0) ? 1.0 : openness(middle, shape, texel));
#ifdef FOG
    vec3 way = wayThrough(middle);
    vec3 start = startOfRay(middle);
    pixel.rgb = min(haze(start, way, (depthOfShape(shape) - depthOf(start)) / dot(way, forward)), 1e4);
#endif
}

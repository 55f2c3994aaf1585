#version 330 core

const int mostLights = 8;

in vec3 position;
in vec3 facing;
in vec4 mapUv;
in vec4 tint;
flat in vec4 ownGlow;
flat in vec4 ownFinish;

// Each map comes with the two rows that place it. The first row's w is zero if there is no picture, and the
// second's is one for the second set of UVs.
uniform sampler2D colourMap, glowMap, opacityMap, normalMap, roughMap, metalMap;
uniform vec4 colourU, colourV, glowU, glowV, opacityU, opacityV, normalU, normalV, roughU, roughV, metalU, metalV;
uniform bool unlit;
uniform vec4 eye; // Homogeneous, like the places of lights: a direction has w = 0.
uniform vec3 floorLight;
uniform vec3 ceilingLight;
uniform int lightCount;
uniform vec4 lightPlaces[mostLights];
uniform vec4 lightColours[mostLights]; // With the cosine at which a spot starts to fade.
uniform vec4 lightAims[mostLights];    // With the cosine at which it is gone.
uniform float gain;
uniform bool filmic;
uniform float bandSteps; // Zero unless the look is toon.

out vec4 pixel;

vec2 placed(vec4 u, vec4 v) {
    return vec3(v.w > 0.0 ? mapUv.zw : mapUv.xy, 1.0) * mat2x3(u.xyz, v.xyz);
}

vec3 around(vec3 direction) {
    return mix(floorLight, ceilingLight, 0.5 + 0.5 * direction.y);
}

#ifdef FULL
uniform sampler2DShadow shadowMap;
uniform int shadowCount;
uniform mat4 shadow0, shadow1, shadow2, shadow3;
uniform float shadowLift;

float unshadowed(int light, vec3 place) {
    vec4 clip = (light < 2 ? (light == 0 ? shadow0 : shadow1) : (light == 2 ? shadow2 : shadow3)) * vec4(place, 1.0);
    vec3 within = clip.xyz / clip.w;
    if (clip.w <= 0.0 || max(abs(within.x), abs(within.y)) > 0.99) {
        return 1.0;
    }
    vec3 at = vec3((within.xy + 1.0) / 4.0 + 0.5 * vec2(light % 2, light / 2), min(0.5 * within.z + 0.5, 0.9999));
    return (texture(shadowMap, at + vec3(3e-4, 3e-4, 0.0)) + texture(shadowMap, at - vec3(3e-4, 3e-4, 0.0))) / 2.0;
}

// The tangents come from how the picture runs across the screen.
vec3 bumped(vec3 normal) {
    vec2 uv = placed(normalU, normalV);
    vec3 right = cross(dFdy(position), normal);
    vec3 up = cross(normal, dFdx(position));
    vec3 alongU = right * dFdx(uv.x) + up * dFdy(uv.x);
    vec3 alongV = right * dFdx(uv.y) + up * dFdy(uv.y);
    vec3 tilt = 2.0 * texture(normalMap, uv).xyz - 1.0;
    float depth = ownFinish.z * inversesqrt(max(max(dot(alongU, alongU), dot(alongV, alongV)), 1e-30));
    return normalize(depth * (tilt.x * alongU - tilt.y * alongV) + tilt.z * normal);
}
#endif

#ifdef PATTERN
in vec3 ownPoint;
uniform float patternTime;
uniform vec3 patternColour;
uniform vec4 patternNumbers;

// The slope of the bump comes from how its height runs across the screen (Mikkelsen 2010).
void applyPattern(inout vec3 albedo, inout float roughness, inout vec3 normal) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 results[3] = pattern(vec3[](albedo, vec3(roughness), vec3(0.0), ownPoint, position, vec3(mapUv.xy, 0.0),
                                     side * normal, vec3(patternTime), patternColour, patternNumbers.xxx,
                                     patternNumbers.yyy, patternNumbers.zzz, patternNumbers.www));
    albedo = clamp(results[0], 0.0, 1.0);
    roughness = clamp(results[1].x, 0.0, 1.0);
    vec3 right = cross(dFdy(position), normal);
    vec3 up = cross(normal, dFdx(position));
    float area = dot(dFdx(position), right);
    vec3 slope = dFdx(results[2].x) * right + dFdy(results[2].x) * up;
    normal = area == 0.0 ? normal : normalize(normal - side * slope / area);
}
#endif

vec3 lit(vec3 albedo) {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec2 finish = ownFinish.xy;
#ifdef FULL
    vec3 lifted = position + shadowLift * normal;
    normal = normalU.w > 0.0 ? bumped(normal) : normal;
    finish.x *= metalU.w > 0.0 ? texture(metalMap, placed(metalU, metalV)).b : 1.0;
    finish.y *= roughU.w > 0.0 ? texture(roughMap, placed(roughU, roughV)).g : 1.0;
#endif
#ifdef PATTERN
    applyPattern(albedo, finish.y, normal);
#endif
    bool toon = bandSteps > 0.0;
    vec3 toEye = normalize(eye.xyz - position * eye.w);
    vec3 matt = toon ? albedo : albedo * (1.0 - finish.x);
    vec3 gloss = toon ? vec3(0.0) : mix(vec3(0.04 * ownFinish.w), albedo, finish.x);
    float alpha = max(finish.y * finish.y, 0.02);
    vec3 sum = matt * around(toon ? vec3(0.0) : normal) + gloss * around(reflect(-toEye, normal));
    for (int light = 0; light < lightCount; ++light) {
        vec3 toLight = lightPlaces[light].xyz - position * lightPlaces[light].w;
        float falloff = 1.0 / max(dot(toLight, toLight), 1e-8);
        toLight *= sqrt(falloff);
        falloff *= smoothstep(lightAims[light].w, lightColours[light].w, -dot(toLight, lightAims[light].xyz));
#ifdef FULL
        falloff *= light < shadowCount ? unshadowed(light, lifted + shadowLift * toLight) : 1.0;
#endif
        // The GGX distribution, without shadowing.
        float cosine = dot(normal, normalize(toLight + toEye));
        float lobe = alpha / (cosine * cosine * (alpha * alpha - 1.0) + 1.0);
        float slant = max(dot(normal, toLight), 0.0);
        slant = toon ? ceil(clamp((slant - 0.12) / 0.88, 0.0, 1.0) * bandSteps) / bandSteps : slant; // As Output::banded.
        sum += (matt + gloss * 0.25 * lobe * lobe) * lightColours[light].rgb * falloff * slant;
    }
    return sum;
}

void main() {
    vec4 albedo = colourU.w > 0.0 ? tint * texture(colourMap, placed(colourU, colourV)) : tint;
#if defined(CUT) || defined(BLENDED)
    albedo.a *= opacityU.w > 0.0 ? texture(opacityMap, placed(opacityU, opacityV)).a : 1.0;
#endif
#ifdef BLENDED
    float opacity = albedo.a;
#else
    float opacity = 1.0;
#endif
#ifdef CUT
    if (albedo.a < ownGlow.a) {
        discard;
    }
#endif
#ifndef SHADOW
    vec3 light = unlit ? albedo.rgb : lit(albedo.rgb);
    light += glowU.w > 0.0 ? ownGlow.rgb * texture(glowMap, placed(glowU, glowV)).rgb : ownGlow.rgb;
#if defined(FULL) || defined(BLENDED)
    // As Look::shown does it.
    vec3 response = pow(gain * light / 0.18, vec3(1.3));
    light = filmic ? response / (response + 0.82 / 0.18) : gain * light;
#endif
    pixel = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), opacity);
#endif
}

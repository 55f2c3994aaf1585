#version 330 core

const int mostLights = 8;

in vec3 position;
in vec3 facing;
in vec2 mapUv;
in vec4 tint;
flat in vec4 ownGlow;
flat in vec2 ownFinish;

uniform sampler2D colourMap;
uniform sampler2D glowMap;
uniform bool hasColourMap;
uniform bool hasGlowMap;
uniform bool unlit;
uniform vec4 eye; // Homogeneous, like the places of lights: a direction has w = 0.
uniform vec3 floorLight;
uniform vec3 ceilingLight;
uniform int lightCount;
uniform vec4 lightPlaces[mostLights];
uniform vec4 lightColours[mostLights]; // With the cosine at which a spot starts to fade.
uniform vec4 lightAims[mostLights];    // With the cosine at which it is gone.

out vec4 pixel;

vec3 around(vec3 direction) {
    return mix(floorLight, ceilingLight, 0.5 + 0.5 * direction.y);
}

vec3 lit(vec3 albedo) {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 toEye = normalize(eye.xyz - position * eye.w);
    vec3 matt = albedo * (1.0 - ownFinish.x);
    vec3 gloss = mix(vec3(0.04), albedo, ownFinish.x);
    float alpha = max(ownFinish.y * ownFinish.y, 0.02);
    vec3 sum = matt * around(normal) + gloss * around(reflect(-toEye, normal));
    for (int light = 0; light < lightCount; ++light) {
        vec3 toLight = lightPlaces[light].xyz - position * lightPlaces[light].w;
        float falloff = 1.0 / max(dot(toLight, toLight), 1e-8);
        toLight *= sqrt(falloff);
        falloff *= smoothstep(lightAims[light].w, lightColours[light].w, -dot(toLight, lightAims[light].xyz));
        // The GGX distribution, without shadowing.
        float cosine = dot(normal, normalize(toLight + toEye));
        float lobe = alpha / (cosine * cosine * (alpha * alpha - 1.0) + 1.0);
        sum += (matt + gloss * 0.25 * lobe * lobe) * lightColours[light].rgb * falloff * max(dot(normal, toLight), 0.0);
    }
    return sum;
}

void main() {
    vec4 albedo = hasColourMap ? tint * texture(colourMap, mapUv) : tint;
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
    vec3 light = unlit ? albedo.rgb : lit(albedo.rgb);
    light += hasGlowMap ? ownGlow.rgb * texture(glowMap, mapUv).rgb : ownGlow.rgb;
    pixel = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), opacity);
}

// What the shaders that light the scene share. FULL is scene lighting. ECHO draws linear light into the picture that
// reflections, glass and depth of field read. FOG, PANORAMA and the like are defined only where they are used, since
// software drawing pays for a branch that it does not take.

const int mostLights = 8;
const float pi = 3.14159265;

uniform vec4 eye; // Homogeneous, like the places of lights: a direction has w = 0.
uniform vec3 floorLight;
uniform vec3 ceilingLight;
uniform int lampCount; // Qt3D sets any uniform named lightCount itself.
struct Lamp {
    vec4 place;
    vec4 colour; // With the cosine at which a spot starts to fade.
    vec4 aim;    // With the cosine at which it is gone.
    float size;  // Its radius, at a distance of 1 for a sun.
};
uniform Lamp lamps[mostLights];

// The share of a lamp's colour that reaches a place, and the way to it.
float reaching(int light, vec3 place, out vec3 toLight) {
    toLight = lamps[light].place.xyz - place * lamps[light].place.w;
    float falloff = 1.0 / max(dot(toLight, toLight), 1e-8);
    toLight *= sqrt(falloff);
    float within = clamp((-dot(toLight, lamps[light].aim.xyz) - lamps[light].aim.w) /
                         (lamps[light].colour.w - lamps[light].aim.w), 0.0, 1.0);
    // A panel dims with the cosine, and a spot's edge with the square.
    return falloff * within * (lamps[light].aim.w == 0.0 ? 1.0 : within);
}

vec3 encoded(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

#ifdef PHOTO
uniform sampler2D photoMap;
uniform mat4 photoView;
uniform vec3 photoBend; // As LensDistortion: its two coefficients, and its squared reach.
uniform vec2 photoScale;

// What a camera's plate shows of a place, or of a direction. Alpha is 0 outside the picture.
vec4 photoAt(vec4 place) {
    vec3 own = (photoView * place).xyz;
    vec2 ideal = own.xy / max(-own.z, 1e-6);
    float squared = min(dot(ideal, ideal), photoBend.z);
    vec2 uv = 0.5 + photoScale * ideal * (1.0 + squared * (photoBend.x + squared * photoBend.y));
    return vec4(textureLod(photoMap, uv, 0.0).rgb, own.z < 0.0 && uv == clamp(uv, 0.0, 1.0) ? 1.0 : 0.0);
}

// Footage takes no tone curve.
vec3 asFilmed(vec3 light) {
#ifdef ECHO
    return light;
#else
    return encoded(light);
#endif
}
#endif

#ifdef FULL
uniform float gain;
uniform int tone;
uniform mat4 viewProjection;
uniform mat4 unprojection;
uniform vec3 forward;
uniform vec2 viewSize;
uniform float pixelRatio;
uniform float viewHeight;
uniform sampler2D shapeMap;
uniform sampler2D ambienceMap;
uniform sampler2D echoMap;
uniform sampler2D panoramaMap;
uniform sampler2D prefilteredMap;
uniform vec2 panorama; // Its strength and its turn.
uniform sampler2DShadow shadowMap;
uniform int shadowCount;
uniform mat4 shadow0, shadow1, shadow2, shadow3;
uniform vec3 fog; // Scatterings for each metre, the top, and the glare.
uniform vec3 fogColour;

// As Look::shown does it.
vec3 toned(vec3 light) {
    light = max(gain * light, 0.0);
    if (tone == 1) {
        vec3 response = pow(light / 0.18, vec3(1.3));
        return response / (response + 0.82 / 0.18);
    }
    if (tone == 2) {
        float least = min(light.r, min(light.g, light.b));
        light -= least < 0.08 ? least - least * least / 0.16 : 0.04;
        float peak = max(max(light.r, max(light.g, light.b)), 0.76);
        float shownPeak = 1.0 - 0.24 * 0.24 / (peak - 0.52);
        return mix(vec3(shownPeak), light * shownPeak / peak, 1.0 / (0.15 * (peak - shownPeak) + 1.0));
    }
    return min(light, 1.0);
}

vec3 finished(vec3 light) {
#ifdef ECHO
    return min(light, 1e4);
#else
    return encoded(toned(light));
#endif
}

// From 0 to 1 across the view.
vec2 onScreen(vec3 place) {
    vec4 clip = viewProjection * vec4(place, 1.0);
    return 0.5 + 0.5 * clip.xy / clip.w;
}

// In front of the camera, of what the shape map holds. Its w is the inverse of that in perspective.
float depthOfShape(vec4 shape) {
    return shape.xyz == vec3(0.0) ? 1e9 : eye.w > 0.0 ? 1.0 / shape.w : -shape.w * viewHeight;
}

float depthOf(vec3 place) {
    return dot(place - eye.xyz * eye.w, forward);
}

// The place in the world that is seen at a depth.
vec3 placeAt(vec2 screen, float depth) {
    vec4 near = unprojection * vec4(2.0 * screen - 1.0, 0.0, 1.0);
    vec3 place = near.xyz / near.w;
    return eye.w > 0.0 ? eye.xyz + (place - eye.xyz) * (depth / depthOf(place)) : place + forward * (depth - depthOf(place));
}

// Where the camera's ray through a place on the screen starts, and which way it runs.
vec3 startOfRay(vec2 screen) {
    return eye.w > 0.0 ? eye.xyz : (unprojection * vec4(2.0 * screen - 1.0, -1.0, 1.0)).xyz;
}

vec3 wayThrough(vec2 screen) {
    return eye.w > 0.0 ? normalize(placeAt(screen, 1.0) - eye.xyz) : forward;
}

// An even spread of numbers over each square of four by four pixels.
float dither() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    return (float((mixed & 1) * 8 + (at.y & 1) * 4 + (mixed & 2) + (at.y & 2) / 2) + 0.5) / 16.0;
}

vec2 inPanorama(vec3 way) {
    return vec2(0.5 + (atan(way.z, way.x) + panorama.y) / (2.0 * pi), acos(clamp(way.y, -1.0, 1.0)) / pi);
}

vec3 fromStrip(vec2 place, float strip) {
    return textureLod(prefilteredMap, vec2(place.x, (strip + clamp(place.y, 1.0 / 64.0, 63.0 / 64.0)) / 4.0), 0.0).rgb;
}

// The surroundings as a mirror of some roughness shows them. At 1, that is the light on a white, matt surface.
vec3 surroundings(vec3 way, float roughness) {
#ifndef PANORAMA
    float height = 0.5 + 0.5 * way.y;
    float matt = (1.0 + way.y) / 3.0 + (3.0 * way.y * way.y - 1.0) / 48.0;
    return mix(floorLight, ceilingLight, mix(height * height, matt, roughness));
#else
    vec2 place = inPanorama(way);
    float strip = 4.0 * roughness - 1.0;
    vec3 sharper = strip < 0.0 ? textureLod(panoramaMap, place, 0.0).rgb : fromStrip(place, floor(strip));
    return panorama.x * mix(sharper, fromStrip(place, ceil(strip)), strip < 0.0 ? min(2.0 * strip + 2.0, 1.0) : fract(strip));
#endif
}

float unshadowed(int light, vec3 place) {
    vec4 clip = (light < 2 ? (light == 0 ? shadow0 : shadow1) : (light == 2 ? shadow2 : shadow3)) * vec4(place, 1.0);
    vec3 within = clip.xyz / clip.w;
    if (light >= shadowCount || clip.w <= 0.0 || max(abs(within.x), abs(within.y)) > 0.99) {
        return 1.0;
    }
    const vec3 apart = vec3(0.5, 1.0, 0.0) / 2048.0; // An odd number of texels in all, which evens out the shadow of glass.
    vec3 at = vec3((within.xy + 1.0) / 4.0 + 0.5 * vec2(light % 2, light / 2), min(0.5 * within.z + 0.5, 0.9999));
    return (textureLod(shadowMap, at + apart, 0.0) + textureLod(shadowMap, at - apart, 0.0)) / 2.0;
}

// The stretch of a ray that lies in the fog, as Fog::within gives it.
vec2 inFog(vec3 from, vec3 way, float reach) {
    float toTop = (fog.y - from.y) / (abs(way.y) < 1e-6 ? -1e-6 : way.y);
    vec2 stretch = way.y >= 1e-6 ? vec2(0.0, min(reach, toTop)) : vec2(max(toTop, 0.0), reach);
    return vec2(stretch.x, clamp(stretch.y, stretch.x, stretch.x + 8.0 / fog.x));
}

float clearness(vec3 from, vec3 way, float reach) {
#ifdef FOG
    vec2 stretch = inFog(from, way, reach);
    return exp(fog.x * (stretch.x - stretch.y));
#else
    return 1.0;
#endif
}

float distanceTo(int light, vec3 place) {
    return lamps[light].place.w > 0.0 ? distance(lamps[light].place.xyz, place) : 1e9;
}

// How open a place is, in alpha, and the light that fog scatters in front of it. Four taps take in all sixteen numbers
// of the dither.
vec4 ambienceAt(vec2 at) {
    vec3 texel = vec3(1.0, 1.0, -1.0) / vec2(textureSize(ambienceMap, 0)).xyy;
    at = round(at / texel.xy) * texel.xy;
    return (textureLod(ambienceMap, at + texel.xy, 0.0) + textureLod(ambienceMap, at - texel.xy, 0.0) +
            textureLod(ambienceMap, at + texel.xz, 0.0) + textureLod(ambienceMap, at - texel.xz, 0.0)) / 4.0;
}
#endif

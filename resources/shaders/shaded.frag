#version 330 core

in vec3 position;
in vec3 facing;
in vec4 mapUv;
in vec4 tint;
flat in vec4 ownGlow;
flat in vec4 ownFinish;
flat in vec4 ownLayers;

// Each map comes with the two rows that place it. The first row's w is zero if there is no picture, and the
// second's is one for the second set of UVs.
uniform sampler2D colourMap, glowMap, opacityMap, normalMap, roughMap, metalMap;
uniform vec4 colourU, colourV, glowU, glowV, opacityU, opacityV, normalU, normalV, roughU, roughV, metalU, metalV;
uniform bool unlit;
uniform float bandSteps;

out vec4 pixel;

#ifdef COLOUR_MAP
const bool hasColourMap = true;
#else
const bool hasColourMap = false;
#endif
#ifdef OTHER_MAPS
const bool hasOtherMaps = true;
#else
const bool hasOtherMaps = false;
#endif

vec2 placed(vec4 u, vec4 v) {
    return vec3(v.w > 0.0 ? mapUv.zw : mapUv.xy, 1.0) * mat2x3(u.xyz, v.xyz);
}

#ifdef FULL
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

// As Output::banded.
float banded(float cosine) {
    return ceil(clamp((cosine - 0.12) / 0.88, 0.0, 1.0) * bandSteps) / bandSteps;
}

#ifdef FULL
uniform float shadowLift;

// What a ray from here meets in the view, and how sure that is. It takes longer and longer steps until it is behind
// something, and then halves the last. How thick things are is not known, so the further behind, the less sure.
vec4 inView(vec3 way) {
    float scale = eye.w > 0.0 ? depthOf(position) : viewHeight;
    vec2 bounds = vec2(0.0, 0.012 * scale);
    float behind = 0.0;
    vec2 found;
    for (int tries = 0, halvings = 0; tries < 26 && halvings < 6; ++tries) {
        float along = behind > 0.0 ? (bounds.x + bounds.y) / 2.0 : bounds.y;
        vec3 place = position + along * way;
        vec2 at = onScreen(place);
        if (at != clamp(at, 0.0, 1.0) || (eye.w > 0.0 && depthOf(place) <= 0.0)) {
            return vec4(0.0);
        }
        float own = (depthOf(place) - depthOfShape(textureLod(shapeMap, at, 0.0))) / scale;
        if (own > 0.004 && (behind > 0.0 || own < 0.2 + 0.5 * along / scale)) {
            behind = own;
            found = at;
            bounds.y = along;
        } else {
            bounds = vec2(along, behind > 0.0 ? bounds.y : 1.3 * along + 0.006 * scale);
        }
        halvings += int(behind > 0.0);
    }
    if (behind == 0.0) {
        return vec4(0.0);
    }
    vec2 room = min(found, 1.0 - found);
    return vec4(textureLod(echoMap, found, 0.0).rgb, smoothstep(0.0, 0.05, min(room.x, room.y)) * (1.0 - smoothstep(0.02, 0.2, behind)));
}

vec3 reflected(vec3 way, float roughness, float open) {
    vec3 light = open * surroundings(way, roughness);
#if defined(MIRROR) && !defined(ECHO)
    if (roughness < 0.35) {
        vec4 met = inView(way);
        return mix(light, met.rgb, met.a * (1.0 - smoothstep(0.15, 0.35, roughness)));
    }
#endif
    return light;
}

// The share of even light that facets reflect, by Karis's fit (2014): what multiplies the reflectance, and what is added.
vec2 facetAlbedo(float cosine, float roughness) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * cosine)) * fit.x + fit.y) + fit.zw;
}

// GGX times π and the cosine, widened by the lamp's size.
float highlight(vec3 normal, vec3 toEye, vec3 toLight, float roughness, float size) {
    float alpha = min(max(roughness * roughness, 0.004) + size / 2.0, 1.0);
    float cosine = dot(normal, normalize(toLight + toEye));
    float lobe = alpha / (cosine * cosine * (alpha * alpha - 1.0) + 1.0);
    vec2 slants = max(vec2(dot(normal, toLight), dot(normal, toEye)), 1e-3);
    return lobe * lobe * slants.x * 0.5 / mix(2.0 * slants.x * slants.y, slants.x + slants.y, alpha);
}

#ifdef GLASS
// What lies behind, as a ball of this glass would bend it.
vec3 through(vec3 normal, vec3 toEye, float roughness) {
    vec3 bent = refract(-toEye, normal, 1.0 / ownLayers.y);
    float scale = eye.w > 0.0 ? depthOf(position) : viewHeight;
    vec2 at = onScreen(position + 0.15 * scale * bent);
    at = depthOfShape(textureLod(shapeMap, at, 0.0)) < depthOf(position) ? onScreen(position) : at;
    vec3 spread = 0.03 * roughness * roughness * vec3(1.0, 1.0, -1.0);
    return (textureLod(echoMap, at + spread.xy, 0.0).rgb + textureLod(echoMap, at - spread.xy, 0.0).rgb +
            textureLod(echoMap, at + spread.xz, 0.0).rgb + textureLod(echoMap, at - spread.xz, 0.0).rgb) / 4.0;
}
#endif

vec3 lit(vec3 albedo) {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 lifted = position + shadowLift * normal;
    normal = hasOtherMaps && normalU.w > 0.0 ? bumped(normal) : normal;
    float metal = ownFinish.x * (hasOtherMaps && metalU.w > 0.0 ? texture(metalMap, placed(metalU, metalV)).b : 1.0);
    float roughness = ownFinish.y * (hasOtherMaps && roughU.w > 0.0 ? texture(roughMap, placed(roughU, roughV)).g : 1.0);
#ifdef PATTERN
    applyPattern(albedo, roughness, normal);
#endif
    bool toon = ownLayers.w > 0.0;
    vec3 toEye = normalize(eye.xyz - position * eye.w);
    float cosine = clamp(dot(normal, toEye), 0.0, 1.0);
#ifdef BLENDED
    float open = 1.0;
#else
    float open = toon ? 1.0 : ambienceAt(onScreen(position)).a;
#endif
    vec3 matt = albedo;
    vec3 gloss = vec3(0.0);
    float coat = 0.0;
    vec3 sum = vec3(0.0);
    if (!toon && ownFinish.w + metal + ownLayers.z > 0.0) {
        vec2 shares = facetAlbedo(cosine, roughness);
        float dielectric = ownFinish.w * (0.04 * shares.x + shares.y);
        coat = ownLayers.z * (0.04 + 0.96 * pow(1.0 - cosine, 5.0));
        gloss = (1.0 - coat) * mix(vec3(dielectric), (albedo * shares.x + shares.y) / (shares.x + shares.y), metal);
        matt *= (1.0 - coat) * (1.0 - metal) * (1.0 - dielectric);
        vec3 way = reflect(-toEye, normal);
        sum = gloss * reflected(way, roughness, open) + (coat > 0.0 ? coat * open * surroundings(way, 0.0) : vec3(0.0));
    }
#ifdef GLASS
    // Toward its rim, more and more is reflected within it, and lost.
    sum += ownLayers.x * mix(0.4, 0.95, smoothstep(0.0, 0.6, cosine)) * matt * through(normal, toEye, roughness);
    matt *= 1.0 - ownLayers.x;
#endif
    // What hides the surroundings sends back some light of its own, the more so on a pale surface.
    sum += matt * (toon ? (floorLight + ceilingLight) / 2.0 : mix(vec3(open), vec3(1.0), 0.5 * albedo) * surroundings(normal, 1.0));
    for (int light = 0; light < lampCount; ++light) {
        vec3 toLight;
        float falloff = reaching(light, position, toLight);
        float slant = dot(normal, toLight);
        if (slant > 0.0) {
            float apart = distanceTo(light, position);
            float size = lamps[light].size / (lamps[light].place.w > 0.0 ? apart : 1.0);
            falloff *= unshadowed(light, lifted + shadowLift * toLight) * clearness(position, toLight, apart);
            sum += (matt * (toon ? banded(slant) : slant) + gloss * highlight(normal, toEye, toLight, roughness, size) +
                    coat * highlight(normal, toEye, toLight, 0.05, size)) * lamps[light].colour.rgb * falloff;
        }
    }
    return sum;
}
#else
vec3 around(vec3 direction) {
    return mix(floorLight, ceilingLight, 0.5 + 0.5 * direction.y);
}

// The working light: one sun, with no shadow.
vec3 lit(vec3 albedo) {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec2 finish = ownFinish.xy;
#ifdef PATTERN
    applyPattern(albedo, finish.y, normal);
#endif
    bool toon = ownLayers.w > 0.0;
    vec3 toEye = normalize(eye.xyz - position * eye.w);
    vec3 matt = toon ? albedo : albedo * (1.0 - finish.x);
    vec3 gloss = toon ? vec3(0.0) : mix(vec3(0.04 * ownFinish.w), albedo, finish.x);
    float alpha = max(finish.y * finish.y, 0.02);
    // The GGX distribution, without shadowing.
    float cosine = dot(normal, normalize(lamps[0].place.xyz + toEye));
    float lobe = alpha / (cosine * cosine * (alpha * alpha - 1.0) + 1.0);
    float slant = max(dot(normal, lamps[0].place.xyz), 0.0);
    return matt * around(toon ? vec3(0.0) : normal) + gloss * around(reflect(-toEye, normal)) +
           (matt + gloss * 0.25 * lobe * lobe) * lamps[0].colour.rgb * (toon ? banded(slant) : slant);
}
#endif

#if defined(PHOTO) && !defined(SHADOW)
// The share of its light that a catcher keeps. A holdout has no specular, and keeps all.
float caughtLight() {
#ifdef FULL
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec2 sums = vec2(ambienceAt(onScreen(position)).a, 1.0) * surroundings(normal, 1.0).g;
    for (int light = 0; light < lampCount; ++light) {
        vec3 toLight;
        float own = reaching(light, position, toLight) * lamps[light].colour.g;
        sums += vec2(unshadowed(light, position + shadowLift * (normal + toLight)), 1.0) * own * max(dot(normal, toLight), 0.0);
    }
    return mix(1.0, (sums.x + 1e-4) / (sums.y + 1e-4), ownFinish.w);
#else
    return 1.0;
#endif
}
#endif

void main() {
#if defined(PHOTO) && !defined(SHADOW)
    vec4 photo = photoAt(vec4(position, 1.0));
    float grey = 0.06 + 0.08 * abs(dot(normalize(facing), normalize(vec3(0.3, 1.0, 0.5))));
    pixel = vec4(asFilmed(caughtLight() * mix(vec3(grey), photo.rgb, photo.a)), 1.0);
#else
    vec4 albedo = hasColourMap ? tint * texture(colourMap, placed(colourU, colourV)) : tint;
#if defined(CUT) || defined(BLENDED)
    albedo.a *= hasOtherMaps && opacityU.w > 0.0 ? texture(opacityMap, placed(opacityU, opacityV)).a : 1.0;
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
#ifdef SHADOW
    // Glass casts half a shadow.
    if (ownLayers.x > 0.5 && (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 2 == 0) {
        discard;
    }
#else
    vec3 light = unlit ? albedo.rgb : lit(albedo.rgb);
    vec3 glow = hasOtherMaps && glowU.w > 0.0 ? ownGlow.rgb * texture(glowMap, placed(glowU, glowV)).rgb : ownGlow.rgb;
    light += glow;
#ifdef FULL
    // Blending comes after the tone curve, which would dim a bright flame by its opacity.
    vec3 shownGlow = opacity < 1.0 ? finished(opacity * glow) : vec3(0.0);
    float shownOpacity = max(opacity, max(shownGlow.r, max(shownGlow.g, shownGlow.b)));
    light *= shownOpacity > opacity ? opacity / shownOpacity : 1.0;
    opacity = shownOpacity;
#ifdef FOG
    vec3 start = startOfRay(onScreen(position));
    light = light * clearness(start, normalize(position - start), distance(position, start)) + ambienceAt(onScreen(position)).rgb;
#endif
    pixel = vec4(finished(light), opacity);
#else
    pixel = vec4(encoded(light), opacity);
#endif
#endif
#endif
}

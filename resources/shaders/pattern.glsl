// The twins of the functions in core/procedural/pattern_functions.cpp and noise.cpp, which give the reasons.

float slopeAt(uint bits, vec3 offset) {
    bits = (bits ^ bits >> 15u) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13u) * 0x297A2D39u;
    return dot(vec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & 255u) / 127.5 - 1.0, offset);
}

float noiseRow(uvec3 corner, vec3 offset, float ease) {
    uint bits = corner.x * 0x9E3779B1u + corner.y * 0x85EBCA77u + corner.z * 0xC2B2AE3Du + 0x27D4EB2Fu;
    return mix(slopeAt(bits, offset), slopeAt(bits + 0x9E3779B1u, offset - vec3(1.0, 0.0, 0.0)), ease);
}

float gradientNoise(vec3 place) {
    vec3 within = place - floor(place);
    vec3 ease = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    uvec3 corner = uvec3(ivec3(floor(place)));
    float near = mix(noiseRow(corner, within, ease.x),
                     noiseRow(corner + uvec3(0, 1, 0), within - vec3(0, 1, 0), ease.x), ease.y);
    float far = mix(noiseRow(corner + uvec3(0, 0, 1), within - vec3(0, 0, 1), ease.x),
                    noiseRow(corner + uvec3(0, 1, 1), within - vec3(0, 1, 1), ease.x), ease.y);
    return dot(abs(place), vec3(1.0)) < 1e7 ? clamp(1.5 * mix(near, far, ease.z), -1.0, 1.0) : 0.0;
}

float fractalNoise(vec3 place, float layers, bool folded) {
    float sum = 0.0;
    float weight = 1.0;
    for (int layer = 0; layer < 8 && (layer == 0 || layers > float(layer)); ++layer) {
        float own = gradientNoise(place);
        sum += (layer == 0 ? 1.0 : min(layers - float(layer), 1.0)) * weight * (folded ? abs(own) : own);
        place = 2.0 * place + vec3(0.37, 0.61, 0.19);
        weight /= 2.0;
    }
    return sum;
}

vec3 own_add(vec3 a, vec3 b) { return a + b; }
vec3 own_subtract(vec3 a, vec3 b) { return a - b; }
vec3 own_multiply(vec3 a, vec3 b) { return a * b; }
vec3 own_divide(vec3 a, vec3 b) { return mix(a / b, vec3(0.0), equal(b, vec3(0.0))); }
vec3 own_less(vec3 a, vec3 b) { return vec3(lessThan(a, b)); }
vec3 own_more(vec3 a, vec3 b) { return vec3(greaterThan(a, b)); }
vec3 own_x(vec3 a) { return a.xxx; }
vec3 own_y(vec3 a) { return a.yyy; }
vec3 own_z(vec3 a) { return a.zzz; }
vec3 own_xyz(vec3 a, vec3 b, vec3 c) { return vec3(a.x, b.y, c.z); }
vec3 own_abs(vec3 a) { return abs(a); }
vec3 own_floor(vec3 a) { return floor(a); }
vec3 own_fract(vec3 a) { return fract(a); }
vec3 own_sqrt(vec3 a) { return sqrt(max(a, 0.0)); }
vec3 own_sin(vec3 a) { return sin(a); }
vec3 own_cos(vec3 a) { return cos(a); }
vec3 own_min(vec3 a, vec3 b) { return min(a, b); }
vec3 own_max(vec3 a, vec3 b) { return max(a, b); }
vec3 own_clamp(vec3 a, vec3 low, vec3 high) { return min(max(a, low), high); }
vec3 own_mix(vec3 a, vec3 b, vec3 share) { return mix(a, b, clamp(share, 0.0, 1.0)); }
vec3 own_gradient(vec3 a, vec3 b, vec3 c, vec3 share) { return own_mix(own_mix(a, b, 2.0 * share), c, 2.0 * share - 1.0); }
vec3 own_smoothstep(vec3 low, vec3 high, vec3 a) { return smoothstep(0.0, 1.0, own_divide(a - low, high - low)); }
vec3 own_length(vec3 a) { return vec3(length(a)); }
vec3 own_dot(vec3 a, vec3 b) { return vec3(dot(a, b)); }
vec3 own_checker(vec3 a) { return vec3(mod(dot(floor(a + 1e-3), vec3(1.0)), 2.0)); }
vec3 own_noise(vec3 a) { return vec3(gradientNoise(a)); }
vec3 own_fractal(vec3 a, vec3 layers) { return vec3(fractalNoise(a, layers.x, false)); }
vec3 own_turbulence(vec3 a, vec3 layers) { return vec3(fractalNoise(a, layers.x, true)); }

vec3 own_pow(vec3 base, vec3 power) {
    vec3 size = mix(pow(abs(base), power), vec3(0.0), equal(base, vec3(0.0)));
    return size * mix(vec3(1.0), sign(base), equal(mod(power, 2.0), vec3(1.0)));
}

#version 330 core

in vec3 point;
in vec3 normal;
in vec4 uv; // Both sets.
in vec4 pointColour;
// For each instance: the rows of its world matrix, and its material.
in vec4 rowX;
in vec4 rowY;
in vec4 rowZ;
in vec4 colour;
in vec4 glow;   // With the opacity below which the surface is cut away.
in vec4 finish; // Metallic, roughness, bump and specular.
in vec4 layers; // Glass, its index, clear coat, and 1 for the toon look.

uniform mat4 viewProjection;
uniform float pixelRatio;
#ifdef SHADOW
uniform int caster;
uniform mat4 shadow0, shadow1, shadow2, shadow3;
#endif

out vec3 position;
out vec3 facing;
out vec4 mapUv;
out vec4 tint;
flat out vec4 ownGlow;
flat out vec4 ownFinish;
flat out vec4 ownLayers;
#ifdef PATTERN
out vec3 ownPoint;
#endif

void main() {
    position = vec4(point, 1.0) * mat3x4(rowX, rowY, rowZ);
    // The cofactor matrix. A mirror reverses it along with the winding, so the front face keeps the normal.
    facing = normal * mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    facing /= max(length(facing), 1e-30);
    mapUv = uv;
    tint = colour * pointColour;
    ownGlow = glow;
    ownFinish = finish;
    ownLayers = layers;
#ifdef PATTERN
    ownPoint = point;
#endif
#ifdef SHADOW
    gl_Position = mat4[](shadow0, shadow1, shadow2, shadow3)[caster] * vec4(position, 1.0);
#else
    gl_Position = viewProjection * vec4(position, 1.0);
#endif
    gl_PointSize = 3.0 * pixelRatio;
}

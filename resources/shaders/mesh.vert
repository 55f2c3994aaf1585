#version 330 core

in vec3 point;
in vec3 normal;
in vec2 uv;
in vec3 pointColour;
// For each instance: the rows of its world matrix, and its material.
in vec4 rowX;
in vec4 rowY;
in vec4 rowZ;
in vec4 colour;
in vec4 glow;   // With the opacity below which the surface is cut away.
in vec2 finish; // Metallic and roughness.

uniform mat4 viewProjection;
uniform mat4 uvTransform;
uniform float pixelRatio;

out vec3 position;
out vec3 facing;
out vec2 mapUv;
out vec4 tint;
flat out vec4 ownGlow;
flat out vec2 ownFinish;

void main() {
    position = vec4(point, 1.0) * mat3x4(rowX, rowY, rowZ);
    // The cofactor matrix. A mirror reverses it along with the winding, so the front face keeps the normal.
    facing = normal * mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    facing /= max(length(facing), 1e-30);
    mapUv = (uvTransform * vec4(uv, 0.0, 1.0)).xy;
    tint = colour * vec4(pointColour, 1.0);
    ownGlow = glow;
    ownFinish = finish;
    gl_Position = viewProjection * vec4(position, 1.0);
    gl_PointSize = 3.0 * pixelRatio;
}

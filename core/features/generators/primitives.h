#pragma once

#include "core/document/settings.h"

namespace inbetween {

struct Plane {
    float width = 4;
    float depth = 4;
    int divisions = 1;

    Shared<Mesh> generate() const;
    static Schema describe();
};

struct Cube {
    Vec3 size = Vec3::Ones();
    int divisions = 1;

    Shared<Mesh> generate() const;
    static Schema describe();
};

struct Sphere {
    float radius = 0.5F;
    int segments = 32;
    int rings = 16;

    Shared<Mesh> generate() const;
    static Schema describe();
};

/// The settings of a shape that is swept around Y between two heights.
struct Upright {
    float radius = 0.5F;
    float height = 1;
    int segments = 32;
    int rings = 1;
};

struct Cylinder : Upright {
    Shared<Mesh> generate() const;
    static Schema describe();
};

struct Cone : Upright {
    Shared<Mesh> generate() const;
    static Schema describe();
};

struct Torus {
    float radius = 0.5F;
    float tubeRadius = 0.2F;
    int segments = 40;
    int sides = 16;

    Shared<Mesh> generate() const;
    static Schema describe();
};

} // namespace inbetween

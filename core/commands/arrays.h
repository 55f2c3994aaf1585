#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

// Commands whose arguments are long lists of numbers, which come from scripts.

/// Replaces all the keys of one curve, with the shape that new keys have.
struct SetCurve {
    Component address{};
    std::vector<double> frames{};
    std::vector<double> values{}; ///< As they are shown.

    void run(Draft& draft) const;
};

struct CreateMesh {
    std::string name = "Mesh";
    std::vector<Vec3> points{};
    std::vector<std::vector<Index>> faces{};

    void run(Draft& draft) const;
};

/// Moves all the points that a mesh stores, in its own space.
struct SetMeshPoints {
    ObjectId object{};
    std::string shape{}; ///< If there is one, the blend shape with this name takes them, and is added if need be.
    std::vector<Vec3> points{};

    void run(Draft& draft) const;
};

} // namespace inbetween

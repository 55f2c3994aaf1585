#pragma once

#include "core/geometry/mesh.h"
#include "core/procedural/grammar.h"

namespace inbetween {

struct PlantForm {
    float angle = radians(30); ///< The default, for a turn symbol with no number.
    float droop = 0;           ///< How far each stem bends down, or up if negative.
    float thickness = 1;       ///< These two scale what the rules give.
    float leafSize = 1;
    int sides = 6;
};

/// The stems and leaves that a turtle draws as it reads some symbols. It is one unit tall, or wide if that is more.
class TurtleGeometry {
public:
    /// Throws an Error if it would have no stem, or too many faces.
    TurtleGeometry(std::span<const Symbol> symbols, const PlantForm& form);

    /// It has the same faces at any growth from 0 to 1, and its points move without a jump. Stems use the first
    /// material slot, and leaves the second.
    Mesh mesh(float growth, float size) const;

private:
    struct Stem {
        Index parent;
        Quat facing; ///< It runs along Y.
        float length = 0;
        float radius = 0;
        float reach = 0; ///< How far its base is from the root.
        bool drawn = false;
        bool joined = false; ///< It starts with the ring that its parent ends with.
    };
    struct Leaf {
        Index stem;
        Quat facing;
        float size;
    };

    void walk(std::span<const Symbol> symbols, const PlantForm& form);
    std::vector<Vec3> pointsAt(float growth, float size) const;
    Mesh faces() const;

    int sides_;
    std::vector<Stem> stems_; ///< The first is the root, and parents come before their children.
    std::vector<Leaf> leaves_;
    float furthest_ = 0;
    float scale_ = 1;
    Mesh grown_;
};

} // namespace inbetween

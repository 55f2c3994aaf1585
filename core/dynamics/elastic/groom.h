#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

struct GroomSettings {
    static constexpr int guidePoints = 8;

    int guides = 300;
    float length = 0.2F;
    float lengthSpread = 0.2F;
    float droop = 0.5F; ///< How soon it turns down from where it stands straight out.
    int seed = 1;
    /// Dabs of the comb, in pairs: a place and the brush's radius, and then a direction and its strength.
    Buffer<Vec4> combing{};
};

/// A place on a triangle of a scalp.
struct Follicle {
    std::array<Index, 3> points;
    Vec3 weights;

    Vec3 placeOn(std::span<const Vec3> scalp) const {
        return weights[0] * scalp[points[0]] + weights[1] * scalp[points[1]] + weights[2] * scalp[points[2]];
    }
    /// Its Z is the triangle's normal.
    Quat frameOn(std::span<const Vec3> scalp) const;
};

/// Places that are spread by area times a mask, which may be empty for all over. A greater count keeps those of a
/// lesser. Throws an Error if the mask covers nothing.
std::vector<Follicle> folliclesOn(const Mesh& scalp, std::span<const float> mask, int count, int seed);

/// Guide hairs as they are combed.
struct Groom {
    /// The scalp is in its own space, which `scale` takes to metres.
    Groom(Mesh rest, const Buffer<float>& painted, float scale, GroomSettings given);

    Mesh scalp;
    Buffer<float> mask;
    GroomSettings settings;
    std::vector<Follicle> roots;
    std::vector<Vec3> shapes; ///< `guidePoints` for each, in its root's frame and in metres.
};

/// The hairs that show, each of which follows its three nearest guides.
struct Coat {
    struct Hair {
        Follicle root;
        std::array<Index, 3> guides; ///< The nearest first.
        Vec3 weights;
    };

    Coat(const Groom& groom, int count);

    std::vector<Hair> hairs;
};

} // namespace inbetween

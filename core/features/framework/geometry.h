#pragma once

#include "core/geometry/mesh.h"
#include "core/geometry/padded_grid.h"

#include <variant>

namespace inbetween {

/// Each list has one item for each particle, or none. Lengths and turns are those of the world, whatever the object's
/// scale.
struct ParticleCloud {
    Buffer<Vec3> points;
    Buffer<Vec3> colours;
    std::vector<float> radii;
    std::vector<float> opacities;
    std::vector<Vec3> tails; ///< From each point to the other end of its streak.
    std::vector<Quat> turns; ///< With these, copies of an object are drawn in place of the points.
    float glow = 0;
    int cohort = 0; ///< Clouds of one cohort have the same particles, in the same order.
    Lazy<Shared<Mesh>> realised{};
};

/// Copies of one mesh, which is held once.
struct InstancedMesh {
    Shared<Mesh> prototype;
    Box prototypeBounds;
    std::vector<Affine> placings; ///< None of them mirrors.
    Lazy<Shared<Mesh>> realised{};
};

/// Hairs, each of the same number of points. Radii are those of the world.
struct Strands {
    Buffer<Vec3> points;
    Index pointsEach = 2;
    float rootRadius = 0;
    float tipRadius = 0;
    Lazy<Shared<Mesh>> realised{};

    std::size_t count() const { return points.size() / pointsEach; }
    /// The first point of a segment, of those of all the strands.
    Index startOf(Index segment) const { return segment + segment / (pointsEach - 1); }
    float radiusAt(std::size_t point) const {
        const float along = static_cast<float>(point % pointsEach) / static_cast<float>(pointsEach - 1);
        return std::lerp(rootRadius, tipRadius, along * along);
    }
};

/// Smoke and flame on a grid.
struct Volume {
    PaddedGrid grid;
    Affine toOwn;        ///< From the grid's whole numbers.
    Buffer<Vec2> values; ///< The extinction for each metre, and the flame from 0 to 1. The border's are zero.
    Box filled;          ///< In the grid, round all that is not zero.
    Vec3 albedo;
    Vec3 flameColour; ///< At half strength.
    float glow;

    /// The radiance that each metre of a flame adds. Hotter is whiter, as with soot that glows.
    Vec3 lightOf(float flame) const {
        const float strength = std::min(flame, 1.0F);
        const Eigen::Array3f colour = flameColour.array();
        return glow * strength * strength * (colour * colour + 2 * strength * (colour - colour * colour));
    }
};

/// What an object shows, in its own space. An object that has no geometry holds a null mesh.
class Geometry {
public:
    Geometry() = default;
    Geometry(Mesh mesh) : held_(Shared(std::move(mesh))) {}
    template <class T>
    Geometry(Shared<T> value) : held_(std::move(value)) {}

    /// Calls the case that takes the alternative that is held. A call that lacks a case does not compile.
    template <class... Cases>
    auto match(const Cases&... cases) const {
        return std::visit(Overloads<Cases...>{cases...}, held_);
    }
    /// Null when it holds another alternative.
    template <class T>
    const T* as() const {
        const auto* own = std::get_if<Shared<T>>(&held_);
        return own ? own->get() : nullptr;
    }

    /// As one mesh. The first call realises instances, which is costly. Particles and strands give their bare
    /// points, and a volume none.
    const Shared<Mesh>& mesh() const {
        const auto* own = std::get_if<Shared<Mesh>>(&held_);
        return own ? *own : realised();
    }
    /// The mesh that is drawn once for each instance, or else `mesh`.
    const Shared<Mesh>& prototype() const { return as<InstancedMesh>() ? as<InstancedMesh>()->prototype : mesh(); }

    /// These two are those of `mesh`, which they do not make.
    std::size_t pointCount() const;
    Box bounds() const;

    explicit operator bool() const { return held_.index() > 0 || as<Mesh>(); }
    bool operator==(const Geometry&) const = default;

private:
    template <class... Cases>
    struct Overloads : Cases... {
        using Cases::operator()...;
    };

    const Shared<Mesh>& realised() const;

    std::variant<Shared<Mesh>, Shared<ParticleCloud>, Shared<InstancedMesh>, Shared<Strands>, Shared<Volume>> held_;
};

} // namespace inbetween

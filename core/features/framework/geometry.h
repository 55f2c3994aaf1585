#pragma once

#include "core/geometry/mesh.h"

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

    /// As one mesh. The first call realises instances, which is costly. Particles give their bare points.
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

    std::variant<Shared<Mesh>, Shared<ParticleCloud>, Shared<InstancedMesh>> held_;
};

} // namespace inbetween

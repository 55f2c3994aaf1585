#pragma once

#include "core/base/lazy.h"
#include "core/base/shared.h"
#include "core/math/colour.h"

#include <optional>
#include <string>

namespace inbetween {

/// The values of the Physical model that look most like a table.
struct BrdfFit {
    Colour colour = Colour::grey(0.5F);
    float metallic = 0;
    float roughness = 0.5F;
    float specular = 1;
    float coat = 0;
    float coatRoughness = 0.1F;
};

/// An isotropic BRDF, tabulated by the half and difference angles (Rusinkiewicz 1998) as in the MERL database (Matusik
/// and others 2003). Directions are in a surface's axes, with the normal along +Z, and point away from it.
class MeasuredBrdf {
public:
    static constexpr std::array<int, 3> sides{90, 90, 180}; ///< The half angle, the difference angle and its azimuth.
    static constexpr std::size_t cellCount = std::size_t{90} * 90 * 180;
    using Cell = std::array<Eigen::half, 3>; ///< Negative where nothing was measured.

    /// Throws an Error unless there are `cellCount` cells, all finite.
    MeasuredBrdf(std::string ownName, const Buffer<Cell>& ownCells, BrdfFit ownFit = {});

    /// Per steradian, between the middles of the cells.
    Vec3 at(const Vec3& toViewer, const Vec3& toLight) const;
    /// In proportion to the light that it reflects. Nothing if the direction is under the surface.
    std::optional<Vec3> sample(const Vec3& toViewer, Vec2 random) const;
    float density(const Vec3& toViewer, const Vec3& toLight) const;

    std::string name;
    Buffer<Cell> cells;
    BrdfFit fit;

private:
    struct Distribution;

    /// Of the half vector, for viewers at about this angle.
    const Distribution& distributionFor(const Vec3& toViewer) const;

    Lazy<std::vector<Distribution>> distributions_;
};

/// From the bytes of a `.binary` file, with no fit. Throws an Error that names it.
MeasuredBrdf parseMerl(const std::string& name, std::string_view bytes);

} // namespace inbetween

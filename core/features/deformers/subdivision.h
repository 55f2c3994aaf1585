#pragma once

#include "core/features/framework/deformer.h"
#include "core/subdivision/subdivision.h"

namespace inbetween {

enum class SubdivisionDisplay : std::uint8_t { Cage, Both, Smooth };

/// Smooths a mesh by splitting its faces.
struct Subdivision {
    Scheme scheme = Scheme::CatmullClark;
    int level = 2;
    int renderLevel = 3;
    SubdivisionDisplay display = SubdivisionDisplay::Smooth;
    bool keepsCorners = false;
    bool enabled = true;

    SubdivisionRules rules(bool forRender) const { return {scheme, forRender ? renderLevel : level, keepsCorners}; }
    bool roundsCorners() const { return scheme != Scheme::Butterfly; }
    bool showsCage() const { return enabled && display != SubdivisionDisplay::Smooth; }
    Shared<Mesh> remesh(const DeformContext& context) const;
    void checkChange(const Subdivision* before, const std::function<Shared<Mesh>()>& source) const;
    static Schema describe();
};

} // namespace inbetween

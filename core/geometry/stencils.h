#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

/// Makes each point of a new mesh as a weighted sum of the points of an old one.
class Stencils {
public:
    struct Term {
        Index source;
        float weight;
    };

    /// Adds a point, and gives its number. Its terms are put in order of weight.
    Index add(std::span<const Term> terms);
    Index add(std::initializer_list<Term> terms) { return add(std::span(terms)); }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const Term> of(std::size_t point) const {
        return std::span(terms_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
    }

    /// On all cores.
    std::vector<Vec3> apply(std::span<const Vec3> values) const;
    std::vector<float> apply(std::span<const float> values) const;

    /// Consecutive points whose weights are the same, as nearly all of a subdivided surface's are.
    struct Run {
        Index first;
        Index count;
    };

private:
    std::vector<Run> runs_;
    std::vector<Index> sources_; ///< Those of `terms_` alone, which is all that a run reads of each point.
    std::vector<Index> starts_{0};
    std::vector<Term> terms_;
};

/// Gives a new mesh the colours, skin weights, shapes and masks of the old one. They may be the same mesh.
void carryPointValues(const Mesh& from, const Stencils& stencils, Mesh& to);

} // namespace inbetween

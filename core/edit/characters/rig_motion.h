#pragma once

#include "core/animation/track.h"
#include "core/base/progress.h"
#include "core/edit/rig/flesh.h"
#include "core/evaluate/evaluator.h"
#include "core/math/affine.h"

namespace inbetween {

/// A character before it was rigged.
struct UnriggedCharacter {
    const Document& document;
    const Character& character;
    const JointFlesh& flesh;
};

/// An FK control, and the joint whose motion it takes over.
struct RigLink {
    ObjectId control;
    std::size_t joint;
    std::optional<std::size_t> parent; ///< The link whose motion carries it.
    Affine rest;                       ///< Of the control, in the world.
    EulerOrder order;
};

/// What gives a joint its place: its control's position and angles, and its own stretch and shear.
using LinkValues = std::array<Vec3, 4>;
using LinkTracks = std::array<Track, 4>;

struct FittedMotion {
    std::vector<LinkTracks> tracks; ///< One for each link.
    float error = 0;                ///< The furthest that any flesh strays, in metres.
};

/// Works out what a rig's controls must do for its joints to move as their own keys moved them.
class RigMotion {
public:
    /// Parents come first among the links.
    RigMotion(const UnriggedCharacter& source, const Request& request, std::vector<RigLink> links);

    std::span<const RigLink> links() const { return links_; }
    /// Gives a link another Euler order if these clips would take its own near gimbal lock.
    void chooseOrders(std::span<const Clip> clips);
    /// In a clip that has no keys.
    std::vector<LinkValues> storedValues() const;
    /// Few keys with which no flesh strays further than `tolerance` from the keys of a clip's base, at any time in its
    /// range or between those keys.
    FittedMotion fit(const Clip& clip, float tolerance, Progress& progress) const;

private:
    struct Sample {
        double time = 0;
        bool isKnot = false;
        std::vector<Trs> locals{};       ///< Of each link, with its joint's stretch as the scale.
        std::vector<Vec3> shears{};      ///< Of each link's joint.
        std::vector<Vec3> angles{};      ///< The same rotations, each nearest to the one before.
        std::vector<Vec3> jointPlaces{}; ///< Of every joint, in the world.
    };
    class Fitter;

    Document playing(const Clip& clip) const;
    Sample sampleAt(Evaluator& evaluator, const Document& document, double time) const;
    std::vector<double> knotsOf(const Clip& clip) const;
    /// `angles` are those of the links just before the first knot.
    std::vector<Sample> samplesOf(Evaluator& evaluator, const Document& document, std::span<const double> knots,
                                  const std::vector<Vec3>& angles) const;
    void unwind(std::span<Sample> samples, std::vector<Vec3> angles) const;

    const Character* character_;
    Document skeleton_; ///< Its joints alone, under a parent that stands still.
    std::vector<RigLink> links_;
    std::vector<std::optional<std::size_t>> owners_; ///< For each joint, the link that carries it.
    std::vector<float> radii_;                       ///< Of each joint's flesh, about the joint.
};

} // namespace inbetween

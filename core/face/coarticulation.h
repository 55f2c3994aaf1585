#pragma once

#include "core/animation/speech.h"
#include "core/face/face_shapes.h"

#include <set>

namespace inbetween {

/// A speaking mouth at one moment.
struct Mouth {
    std::array<float, visemeKeys.size()> lips{}; ///< By viseme. They add up to 1 at most.
    float jaw = 0;                               ///< From shut to as wide as speech takes it.

    float& operator[](Viseme viseme) { return lips.at(static_cast<std::size_t>(viseme)); }
    float operator[](Viseme viseme) const { return lips.at(static_cast<std::size_t>(viseme)); }
};

/// No phoneme moves the mouth for longer than this many seconds before or after it.
constexpr double coarticulationReach = 0.2;

Viseme visemeOf(Phone phone);

/// Blends neighbouring sounds, with jaw and lips apart, by the rules of JALI (Edwards, Landreth, Fiume and Singh 2016).
/// Frames lie at whole multiples of `frameSeconds`, and the lips meet on one of them at each p, b and m.
Mouth articulate(std::span<const Phoneme> phonemes, double time, double frameSeconds);

/// Turns a mouth into the weights of those shapes that one face has: its visemes, or else ARKit's shapes.
class MouthMapping {
public:
    explicit MouthMapping(std::set<std::string_view> keys);

    /// Whether speech sets the shape with this key. It leaves smiles and frowns to the artist.
    bool sets(std::string_view key) const;
    float weightOf(std::string_view key, const Mouth& mouth) const;
    bool opensMouth() const { return keys_.contains("jawOpen") || keys_.contains("aa"); }
    bool shapesLips() const;

private:
    float shareOf(std::string_view key, Viseme viseme) const;

    std::set<std::string_view> keys_;
    bool usesVisemes_;
};

} // namespace inbetween

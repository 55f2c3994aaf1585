#pragma once

#include "core/procedural/pattern_functions.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace inbetween {

/// An artist's lines of `name = expression`, which set a surface's colour, roughness and bump. They are compiled to a
/// list of steps that each read only earlier values, so a pattern cannot loop or reach anything but its inputs.
class Pattern {
public:
    /// The first three are the results as well, and keep their values unless a line sets them.
    enum Input : std::uint8_t {
        Colour,
        Roughness,
        Bump,
        Position,
        World,
        Uv,
        Normal,
        Time,
        Colour2,
        Scale,
        Amount,
        Speed,
        Depth,
        InputCount
    };
    static constexpr std::array<std::string_view, InputCount> inputNames{
        "colour", "roughness", "bump",  "position", "world", "uv",   "normal",
        "time",   "colour2",   "scale", "amount",   "speed", "depth"};
    static constexpr std::size_t mostValues = 256;

    /// Values are numbered: first the inputs, and then one for each step.
    struct Step {
        const PatternFunction* function = nullptr; ///< Null for a number.
        std::array<std::uint8_t, mostPatternArguments> arguments{};
        float number = 0;
    };
    using Inputs = std::array<Triple, InputCount>;
    struct Result {
        Vec3 colour; ///< It and the roughness are within 0 to 1.
        float roughness;
        float height; ///< Metres.
    };

    /// Throws a TextError.
    explicit Pattern(std::string_view text);
    /// Remembers recent ones. Null if the text has an error.
    static std::shared_ptr<const Pattern> of(const std::string& text);

    std::span<const Step> steps() const { return steps_; }
    /// The number of the value that a result ends with.
    std::size_t valueOf(Input result) const { return results_.at(result); }
    bool hasBump() const { return valueOf(Bump) != Bump; }
    bool usesTime() const { return usesTime_; }

    Result at(const Inputs& inputs) const;

private:
    std::vector<Step> steps_;
    std::array<std::uint8_t, 3> results_{};
    bool usesTime_ = false;
};

} // namespace inbetween

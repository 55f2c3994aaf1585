#pragma once

#include "core/commands/characters/character_selection.h"
#include "core/commands/framework/command.h"
#include "core/edit/motion/take.h"
#include "core/features/framework/layer_settings.h"

namespace inbetween {

/// The arguments that the commands which rework a stretch of motion share.
struct MotionTool {
    int from = 0;
    int to = 0;
    float strength = 1;
    bool toLayer = false;

    bool hasRange() const { return to > from; }
    /// The given one, or else that of the selected keys, or else the clip's. Throws an Error if it has no length.
    FrameRange rangeIn(const Draft& draft) const;
    /// Of the selected character, over that range.
    Take takeIn(const Draft& draft) const;
    /// Goes on to a new layer with a name, if one was asked for.
    void chooseLayer(Draft& draft, const std::string& name, LayerMode mode = LayerMode::Additive) const;
    /// Keys as much of a changed motion as the strength says.
    void apply(Draft& draft, const Take& take, BodyMotion changed, const std::string& name) const;
};

/// A length for a notice, to a tenth.
inline double inMillimetres(float metres) {
    return std::round(1e4 * metres) / 10;
}

namespace needs {
extern const Requirement pathAndCharacter;
} // namespace needs

/// The path that an argument names, or else the selected one, or else the only one.
ObjectId chosenPath(const Draft& draft, ObjectId given);
/// The character that is selected beside it, or else the only one.
Character characterBesidePath(const Draft& draft);

} // namespace inbetween

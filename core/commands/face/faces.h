#pragma once

#include "core/commands/framework/command.h"

namespace inbetween {

/// For commands on the face of an object, or of the active one, or on the scene's only face.
struct OnFace {
    ObjectId object{};
};

struct SetFacePad : OnFace {
    int pad = 0;
    float x = 0;
    float y = 0;
    bool mirrors = false;

    void run(Draft& draft) const;
};

struct SetFaceDial : OnFace {
    std::string name{};
    float value = 1;
    bool mirrors = false;

    void run(Draft& draft) const;
};

struct ChangeFace : OnFace {
    enum class Action : std::uint8_t { Key, Reset };

    Action action = Action::Key;

    void run(Draft& draft) const;
};

namespace needs {
extern const Requirement face; ///< Something in the scene may be part of one.
} // namespace needs

} // namespace inbetween

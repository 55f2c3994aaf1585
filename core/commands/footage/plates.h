#pragma once

#include "core/commands/framework/command.h"

namespace inbetween {

struct AddPlate {
    enum class Action : std::uint8_t { NewCamera, SelectedCamera };

    Action action = Action::NewCamera;
    std::string file{};
    bool still = false;

    void run(Draft& draft) const;
};

struct AddGreenScreen {
    std::string file{};

    void run(Draft& draft) const;
};

struct AddDepthSurface {
    std::string file{};

    void run(Draft& draft) const;
};

struct SunFromShadow {
    Vec3 tip = Vec3::Zero();
    Vec3 caster{1, 2, 1};

    void run(Draft& draft) const;
};

namespace needs {
extern const Requirement plate; ///< Some camera has one.
} // namespace needs

} // namespace inbetween

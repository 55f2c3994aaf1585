#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

struct AddLink {
    std::string file{};
    std::string name{}; ///< The file's by default.

    void run(Draft& draft) const;
};

/// Acts on the link that an object is the root of, or comes from.
struct ChangeLink {
    enum class Action : std::uint8_t { Reload, Find, Replace, RevertAll, DeleteStrays, MakeLocal };

    Action action = Action::Reload;
    ObjectId object{}; ///< The active one by default.
    std::string file{};

    void run(Draft& draft) const;
};

struct RevertValue {
    Component address{};

    void run(Draft& draft) const;
};

} // namespace inbetween

#pragma once

#include "core/script/object_names.h"
#include "core/session/session.h"

namespace inbetween {

// What a command starts from, apart from the document: the playhead, the modes and the selection.

/// The parts of that, in the order in which a script sets them. Setting the clip, the layer or the objects clears the
/// parts that follow the objects.
enum class StatePart : std::uint8_t {
    Clip,
    Layer,
    Frame,
    AutoKey,
    Stepped,
    Rest,
    Interpolation,
    Tangents,
    Objects,
    PickedPoints,
    Work,
    Parts,
    Keys
};
constexpr std::array<std::string_view, 13> stateKeys{"clip", "layer",         "frame",    "autoKey", "stepped",
                                                     "rest", "interpolation", "tangents", "objects", "points",
                                                     "work", "parts",         "keys"};

Json encodeState(const ObjectNames& names, const Draft& state, StatePart part);
void applyState(Session& session, StatePart part, const Json& value);

/// The line of Python that sets a part as it is in this state.
std::string stateLine(const ObjectNames& names, const Draft& state, StatePart part);

/// As much as is known of a state.
struct KnownState {
    std::optional<Focus> focus{}; ///< Without it, the context's time is not known either.
    std::optional<EditContext> context{};
};

/// What a script has to set to get from one state to another.
std::vector<StatePart> partsToSet(const KnownState& from, const Draft& to);

} // namespace inbetween

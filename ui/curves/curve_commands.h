#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace inbetween {

/// Adds the commands that shape the curves at the selected keys. Their dialogs open over `parent`.
void addCurveCommands(Workspace& workspace, QWidget& parent);

/// The first selected key, and where it is.
struct LeadKey {
    Component address;
    const Track* track;
    std::size_t index;

    const Curve& curve() const { return track->curves[address.index]; }
    const Key& key() const { return curve().keys[index]; }
};

std::optional<LeadKey> leadKey(const Session& session);
std::optional<LeadKey> leadKey(const Document& document, const Focus& focus);

} // namespace inbetween

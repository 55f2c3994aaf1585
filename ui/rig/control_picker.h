#pragma once

#include "ui/rig/body_chart.h"
#include "ui/rig/shown_character.h"
#include "ui/state/workspace.h"

namespace inbetween {

/// A character's controls, laid out from its rest pose, with its hands drawn large. One that has no rig shows its
/// joints.
class ControlPicker : public BodyChart {
public:
    explicit ControlPicker(Workspace& workspace);

protected:
    void choose(const std::vector<std::size_t>& buttons, const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Workspace* workspace_;
    ShownCharacter shown_;
    std::vector<std::pair<ObjectId, BodyRegion>> parts_; ///< One for each button.
};

} // namespace inbetween

#pragma once

#include "ui/rig/body_chart.h"
#include "ui/rig/shown_character.h"

namespace inbetween {

/// A figure with a place for each role, which is filled if a joint of the character has it.
class RoleFigure : public BodyChart {
public:
    explicit RoleFigure(EditorSession& session);

protected:
    void choose(const std::vector<std::size_t>& buttons, const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    EditorSession* session_;
    ShownCharacter shown_;
    std::vector<Role> roles_; ///< One for each button.
};

} // namespace inbetween

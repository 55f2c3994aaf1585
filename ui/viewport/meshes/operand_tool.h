#pragma once

#include "core/base/revision_cache.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view_options.h"
#include "ui/viewport/view/view_tool.h"

namespace inbetween {

/// Outlines the meshes that a solid is made from, each with a handle that moves it. They show while the solid, or one
/// of them, is active.
class OperandTool : public ViewTool {
public:
    OperandTool(EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {}

    struct Part {
        const PlacedObject* object;
        Vec3 handle; ///< On the mesh, toward another corner for each, so that meshes in one place can be told apart.
    };
    std::vector<Part> operands() const;

    void draw(Strokes& overlay, const View& view) const override;
    std::optional<Drag> press(const Aim& aim) override;
    QString hover(const Aim& aim) override;

private:
    /// The active one has the gizmo in its place.
    bool hasHandle(const PlacedObject& operand) const;
    std::optional<Part> operandAt(const Aim& aim) const;

    EditorSession* session_;
    const ViewOptions* options_;
    mutable RevisionCache<std::vector<Edge>> edges_;
};

} // namespace inbetween

#pragma once

#include "core/base/revision_cache.h"
#include "core/base/topology_cache.h"
#include "core/geometry/mesh_check.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view.h"
#include "ui/viewport/view/view_options.h"

namespace inbetween {

/// Draws cages, the parts of the mesh that is being edited, and what the mesh check finds.
class MeshWires {
public:
    MeshWires(const EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {}

    void draw(Drawing& drawing, const View& view);

    /// What the check finds in the selected meshes, in words.
    QString report();

private:
    void drawCage(Drawing& drawing, const View& view, const PlacedObject& object);
    void drawChosen(Drawing& drawing, const View& view, const PlacedObject& object);
    void drawFaults(Drawing& drawing, const View& view, const PlacedObject& object);
    void tintFaces(Drawing& drawing, const View& view, const PlacedObject& object, std::span<const Index> faces,
                   const QColor& colour);
    const MeshFaults& faultsOf(const Mesh& mesh);

    const EditorSession* session_;
    const ViewOptions* options_;
    RevisionCache<std::vector<Edge>> edges_;
    RevisionCache<MeshFaults> faults_;
    TopologyCache kept_;
};

} // namespace inbetween

#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/meshes/mesh_wires.h"

namespace inbetween {

/// The rows over the viewport that show while a mesh is being edited, painted or checked.
QWidget* makeMeshBar(Workspace& workspace, ViewOptions& options, MeshWires& wires, const std::function<void()>& redraw);

} // namespace inbetween

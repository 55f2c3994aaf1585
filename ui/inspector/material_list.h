#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// What the list of a mesh's materials keeps while the inspector is built again.
struct MaterialListState {
    std::size_t slot = 0; ///< The one whose settings show.
    int scrolled = 0;
};

/// A row for each of a mesh's material slots. Only those in sight cost anything.
Editor makeMaterialList(const EditorSession& session, ObjectId mesh, MaterialListState& state,
                        const std::function<void()>& onChoice);

/// Chooses the material in one slot of a mesh.
Editor makeMaterialChooser(EditorSession& session, ObjectId mesh, std::size_t slot);

} // namespace inbetween

#pragma once

#include "core/document/settings.h"

namespace inbetween {

/// Points and faces kept as they are, as from an imported file.
struct StoredMesh {
    Shared<Mesh> mesh{};

    Shared<Mesh> generate() const { return mesh; }

    static Schema describe() {
        return schema<StoredMesh>("mesh", "Mesh", {property<&StoredMesh::mesh>("mesh", "Size", "What the mesh holds")});
    }
};

} // namespace inbetween

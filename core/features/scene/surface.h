#pragma once

#include "core/document/settings.h"

namespace inbetween {

/// The materials of a mesh.
struct Surface {
    ObjectList materials{}; ///< One for each slot. A slot with none is plain grey.

    ObjectList slotMaterials() const { return materials; }

    static Schema describe() {
        return schema<Surface>("surface", "Surface",
                               {property<&Surface::materials>("materials", "Material", "What the surface is made of")
                                    .naming({ObjectKind::Material})});
    }
};

} // namespace inbetween

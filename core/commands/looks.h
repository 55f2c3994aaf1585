#pragma once

#include "core/commands/framework/draft.h"

namespace inbetween {

/// To a slot of each selected mesh.
struct AssignMaterial {
    ObjectId material{};
    int slot = 0;

    void run(Draft& draft) const;
};

/// The same for a copy of the material that the active mesh has there.
struct NewMaterial {
    int slot = 0;

    void run(Draft& draft) const;
};

struct ApplyMaterialPreset {
    int preset = 0;

    void run(Draft& draft) const;
};

struct ApplyPicture {
    std::string file{};
    ObjectId object{};

    void run(Draft& draft) const;
};

struct ApplyMeasured {
    std::string file{};

    void run(Draft& draft) const;
};

struct LightByPanorama {
    std::string file{};

    void run(Draft& draft) const;
};

struct AddStudioLights {
    Vec3 eye{0, 1.5F, 6}; ///< Where they are seen from, if the scene has no camera.

    void run(Draft& draft) const;
};

struct FocusCamera {
    ObjectId object{};
    float distance = 5;

    void run(Draft& draft) const;
};

} // namespace inbetween

#pragma once

#include "core/commands/framework/draft.h"
#include "core/modelling/brush.h"
#include "core/modelling/mesh_edits.h"

namespace inbetween {

/// Changes the selected parts of the mesh that is being edited.
struct EditParts {
    /// The axis is the mesh's own that it is mirrored along, if it is.
    using Operation = EditedMesh (*)(const Mesh&, const MeshSelection&, std::optional<int> axis, float amount);

    Operation operation = nullptr;
    float amount = 0;
    bool mirrors = false;

    void run(Draft& draft) const;
};

/// Starts to paint where a deformer acts.
struct PaintMask {
    Component address{};

    void run(Draft& draft) const;
};

struct PaintWeights {
    BrushMode mode = BrushMode::Add;
    float strength = 1;
    bool mirrors = false;
    std::vector<float> cover{}; ///< Of a stroke: one number for each stored point. Without one, all get the strength.

    bool floods() const { return cover.empty(); }
    void run(Draft& draft) const;
};

struct ChangeBlendShape {
    enum class Action : std::uint8_t { Edit, Rename, Duplicate, Mirror, Split, InBetween, RemoveInBetween, Delete };

    Action action = Action::Edit;
    ObjectId object{};
    int shape = 0;
    std::string name{};
    float softness = 0.3F;

    void run(Draft& draft) const;
};

struct MoveInStack {
    Component address{};
    bool later = true;

    void run(Draft& draft) const;
};

} // namespace inbetween

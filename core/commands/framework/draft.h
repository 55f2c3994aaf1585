#pragma once

#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/edit/context.h"
#include "core/edit/keys/key_selection.h"
#include "core/edit/paths/points.h"
#include "core/modelling/mesh_selection.h"

namespace inbetween {

/// What the artist is working on. It is outside the document, but undo brings it back.
struct Focus {
    ObjectIds objects{}; ///< The last is the active one.
    Points points{};     ///< Of the active object.
    FeatureId handles{}; ///< The deformer of the active object whose handles show. Null for the last that has any.
    MeshWork work{};     ///< On the active object, which has a stored mesh.
    Shared<MeshSelection> parts{MeshSelection()}; ///< Of the mesh that is being edited.
    Shared<KeySelection> keys{KeySelection()};
    ClipId clip{};
    ObjectId layer{}; ///< One of the clip's, or null for its base.

    /// Null when nothing is selected.
    ObjectId active() const { return objects.empty() ? ObjectId() : objects.back(); }
    bool operator==(const Focus&) const = default;
};

/// Takes out of a focus whatever the document no longer has, and any object that it lists again.
void dropWhatIsGone(Focus& focus, const Document& document);

struct CopiedKeys;
struct CopiedPose;

/// It holds keys or objects, and a pose beside them.
struct Clipboard {
    Shared<CopiedKeys> keys{};
    Shared<Document> objects{};
    Shared<CopiedPose> pose{};
};

/// The first selected key, and where it is.
struct LeadKey {
    Component address;
    const Track* track;
    std::size_t index;

    const Curve& curve() const { return track->curves[address.index]; }
    Key key() const { return curve().keys[index]; }
};

/// All that a command reads and alters.
struct Draft {
    Document document;
    Focus focus;
    EditContext context;
    Clipboard clipboard{};
    std::string notice{};         ///< What to tell the artist once the command has run.
    std::filesystem::path file{}; ///< The project's, if it has one.
    // Only a script sets these two.
    std::optional<EditContext> nextContext{}; ///< Where it has left the playhead and the modes.
    std::string script{};                     ///< What it did, as the log has it.

    ObjectId active() const { return focus.active(); }
    /// Null when nothing is selected.
    const Object* activeObject() const { return document.objects.find(active()); }
    /// The selection without its materials and layers.
    ObjectIds spatialSelection() const;
    Clip& clip() { return document.clip(focus.clip); }
    const Clip& clip() const { return document.clip(focus.clip); }
    Request request() const { return context.request(); }
    double timeOf(double frame) const { return document.rate.timeOf(frame); }

    const KeySelection& keys() const { return *focus.keys; }
    std::optional<LeadKey> leadKey() const;
    /// Adds sentences to the notice.
    void tell(const Warnings& warnings);
    void choose(KeySelection chosen) { focus.keys = Shared(std::move(chosen)); }
};

} // namespace inbetween

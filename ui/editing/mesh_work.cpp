#include "ui/editing/mesh_work.h"

#include "core/base/error.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/catalogue.h"
#include "ui/widgets/text.h"

namespace inbetween {

void choosePaintedJoint(EditorSession& session, ObjectId joint) {
    const MeshWork& work = session.focus().work;
    if (std::ranges::count(session.document().object(work.object).feature(work.painted)->settings.as<Skin>()->joints,
                           joint) == 0) {
        emit session.refused(
            uiText("%1 is not in this skin. Bind again to add it.", inQuotes(session.document().object(joint).name)));
    } else {
        session.changeFocus([joint](Focus& focus) { focus.work.joint = joint; });
    }
}

FeatureId featureWithHandles(const EditorSession& session) {
    FeatureId last;
    for (const Feature& feature : session.active() ? std::span(session.document().object(session.active()).features)
                                                   : std::span<const Feature>()) {
        if (typeOf(feature).handles && (!last || last != session.focus().handles)) {
            last = feature.id;
        }
    }
    return last;
}

} // namespace inbetween

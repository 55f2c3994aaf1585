#include "ui/preview/method_commands.h"

#include "core/edit/values.h"
#include "core/features/scene/scene.h"
#include "ui/session/display.h"

namespace inbetween {

void addMethodCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const QStringList labels = methodLabels();
    for (int method = 0; method < labels.size(); ++method) {
        const Edit choose = [method](Draft& draft) {
            const FeatureId output = draft.document.object(Document::scene).featureOf<Output>()->id;
            setStored(draft.document, {Document::scene, output, "method"}, method);
        };
        workspace.commands.add(
            {"method." + labels[method].section(": ", -1).toLower(),
             labels[method],
             {},
             [&session, choose] { session.edit("Change Method", choose); },
             {},
             [&session, method] { return outputOf(session.document()).method == static_cast<Method>(method); }});
    }
}

} // namespace inbetween

#include "ui/window/files/editor_memory.h"

#include "core/base/files.h"
#include "ui/viewport/view/navigator.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QSettings>

namespace inbetween {

namespace {

/// The path, size and time of a file, which start its entry in the settings.
QString entryPrefixFor(const std::filesystem::path& project) {
    const FileStamp stamp = stampOf(project).value_or(FileStamp());
    return QString("%1\n%2 %3\n")
        .arg(pathText(project), QString::number(stamp.size), QString::number(stamp.written.time_since_epoch().count()));
}

} // namespace

// A project names commands, so only these harmless ones are ever run from it.
QList<QAction*> EditorMemory::rememberedSwitches() const {
    static const QStringList prefixes{"key.auto",  "newKeys.",   "guide.",    "onion",           "shading.",
                                      "show.",     "pick.",      "axes.",     "tool.",           "view.xray",
                                      "view.snap", "view.split", "view.four", "view.lockCamera", "time.",
                                      "speed.",    "playing.",   "feet.show", "channels."};
    workspace_->actions.refresh();
    QList<QAction*> actions = workspace_->actions.all();
    actions.removeIf([](const QAction* action) {
        return !action->isCheckable() || std::ranges::none_of(prefixes, [&](const QString& prefix) {
            return action->objectName().startsWith(prefix);
        });
    });
    return actions;
}

EditorState EditorMemory::capture() const {
    const EditorSession& session = workspace_->session;
    const Orbit& orbit = navigator_->orbit();
    EditorState state{
        session.focus().clip,
        session.focus().layer,
        session.time(),
        session.selection(),
        {orbit.target, orbit.rotation, orbit.distance, orbit.orthographic, navigator_->looksThroughCamera()},
        workspace_->axis.shown()};
    for (const QAction* action : rememberedSwitches()) {
        state.switches[action->objectName().toStdString()] = action->isChecked();
    }
    return state;
}

void EditorMemory::restore(const EditorState& state) const {
    for (QAction* action : rememberedSwitches()) {
        const auto wanted = state.switches.find(action->objectName().toStdString());
        if (wanted != state.switches.end() && wanted->second != action->isChecked()) {
            action->trigger();
        }
    }
    const EditorState::View& view = state.view;
    navigator_->lookAs({view.target, view.rotation, view.distance, view.orthographic}, view.throughCamera);
    if (const auto [from, to] = state.shownTimes; from < to) {
        workspace_->axis.show(from, to);
    }
}

void EditorMemory::rememberFor(const std::filesystem::path& project) const {
    constexpr int mostRemembered = 30;
    QStringList entries = QSettings().value("leftOff").toStringList();
    entries.removeIf([&](const QString& entry) { return entry.startsWith(pathText(project) + '\n'); });
    entries.prepend(entryPrefixFor(project) + toQt(editorStateText(capture())));
    QSettings().setValue("leftOff", entries.mid(0, mostRemembered));
}

std::optional<EditorState> EditorMemory::recalledFor(const std::filesystem::path& project) {
    const QString prefix = entryPrefixFor(project);
    for (const QString& entry : QSettings().value("leftOff").toStringList()) {
        if (entry.startsWith(prefix)) {
            return parseEditorState(entry.mid(prefix.size()).toStdString());
        }
    }
    return std::nullopt;
}

} // namespace inbetween

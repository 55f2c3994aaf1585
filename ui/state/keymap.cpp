#include "ui/state/keymap.h"

#include <QMap>
#include <QSettings>

namespace inbetween {
namespace {

struct StandardKeys {
    const char* command;
    const char* blender;
    const char* maya = blender;
};

constexpr auto standardKeys = std::to_array<StandardKeys>({
    {"file.new", "Ctrl+N"},
    {"file.open", "Ctrl+O"},
    {"file.import", "Ctrl+I"},
    {"file.save", "Ctrl+S"},
    {"file.saveAs", "Ctrl+Shift+S"},
    {"file.quit", "Ctrl+Q"},
    {"edit.undo", "Ctrl+Z", "Ctrl+Z; Z"},
    {"edit.redo", "Ctrl+Shift+Z; Ctrl+Y", "Ctrl+Y; Ctrl+Shift+Z; Shift+Z"},
    {"edit.repeat", "Shift+R"},
    {"edit.adjust", "F9", ""},
    {"edit.copy", "Ctrl+C"},
    {"edit.paste", "Ctrl+V"},
    {"edit.duplicate", "Shift+D; Ctrl+D", "Ctrl+D"},
    {"edit.delete", "Del; X", "Del; Backspace"},
    {"edit.search", "Ctrl+K; F3", "Ctrl+K"},
    {"select.all", "A; Ctrl+A", "Ctrl+A"},
    {"select.none", "Alt+A", "Alt+D"},
    {"object.rename", "F2"},
    {"object.group", "Ctrl+G"},
    {"object.parent", "Ctrl+P", "P"},
    {"object.unparent", "Alt+P", "Shift+P"},
    {"object.hide", "H", "Ctrl+H"},
    {"object.showAll", "Alt+H", "Ctrl+Shift+H"},
    {"object.lock", "Ctrl+L"},
    {"object.reset", "Alt+G", ""},
    {"tool.select", "Q"},
    {"tool.move", "W"},
    {"tool.rotate", "E"},
    {"tool.scale", "T", "R"},
    {"tool.pivot", "D"},
    {"pen.toggle", "P", "Ctrl+P"},
    {"follow.attach", "Ctrl+F"},
    {"path.fromView", "Shift+V"},
    {"mesh.edit", "Tab", "F8; Tab"},
    {"part.vertex", "Alt+1", "F9"},
    {"part.edge", "Alt+2", "F10"},
    {"part.face", "Alt+3", "F11"},
    {"meshEdit.extrude", "Alt+E", "Alt+E"},
    {"meshEdit.loopCut", "Ctrl+R"},
    {"meshEdit.crease", "Shift+E"},
    {"subdivision.cage", "1"},
    {"subdivision.both", "2"},
    {"subdivision.smooth", "3"},
    {"tool.pose", "J"},
    {"select.parent", "["},
    {"select.child", "]"},
    {"select.opposite", "Ctrl+Shift+M"},
    {"pose.copy", "Ctrl+Alt+C"},
    {"pose.paste", "Ctrl+Alt+V"},
    {"pose.pasteMirrored", "Ctrl+Shift+V"},
    {"pose.key", "Ctrl+Shift+K"},
    {"file.exportModel", "Ctrl+Shift+E"},
    {"file.exportAgain", "Ctrl+Alt+E"},
    {"sketch.toggle", "Ctrl+Shift+D"},
    {"review.flip", "\\"},
    {"view.four", "Ctrl+Alt+Q"},
    {"view.fly", "Shift+F"},
    {"grab.move", "G", ""},
    {"grab.rotate", "R", ""},
    {"grab.scale", "S", ""},
    {"key.set", "I", "S"},
    {"key.remove", "Alt+I", "Alt+S"},
    {"key.auto", "Shift+I", "Shift+S"},
    {"key.insert", "K"},
    {"play.toggle", "Space", "Alt+V; Space"},
    {"play.backward", "Shift+Space"},
    {"marker.add", "M"},
    {"ripple.insert", "+; ="},
    {"ripple.remove", "-"},
    {"editor.switch", "Ctrl+Tab"},
    {"go.start", "Shift+Left", "Alt+Shift+V; Shift+Left"},
    {"go.end", "Shift+Right"},
    {"go.previousFrame", "Left", "Alt+,; Left"},
    {"go.nextFrame", "Right", "Alt+.; Right"},
    {"go.previousKey", "Down", ",; Down"},
    {"go.nextKey", "Up", ".; Up"},
    {"view.frameSelection", "F; .", "F"},
    {"view.frameAll", "Home", "A"},
    {"view.isolate", "/", "Ctrl+1"},
    {"view.enlarge", "Ctrl+Space"},
    {"view.xray", "Alt+Z", "Alt+A"},
    {"look.perspective", "Num+5", ""},
    {"look.front", "Num+1", ""},
    {"look.side", "Num+3", ""},
    {"look.top", "Num+7", ""},
    {"look.camera", "0", "0"},
    {"shading.wireframe", "Shift+Z", "4"},
    {"shading.solid", "Z", "6"},
    {"shading.lit", "", "7"},
    {"panel.preview", "F12"},
    {"render.export", "Ctrl+F12; Ctrl+E", "Ctrl+E"},
    {"help.manual", "F1"},
});

} // namespace

Keymap::Keymap() : flavour_(QSettings().value("keymap").toString() == "maya" ? Flavour::Maya : Flavour::Blender) {
    load();
}

QString Keymap::group() const {
    return flavour_ == Flavour::Maya ? "maya" : "blender";
}

void Keymap::load() {
    keys_.clear();
    for (const StandardKeys& row : standardKeys) {
        keys_[row.command] = flavour_ == Flavour::Maya ? row.maya : row.blender;
    }
    QSettings settings;
    settings.beginGroup(group());
    for (const QString& command : settings.childKeys()) {
        keys_[command] = settings.value(command).toString();
    }
}

void Keymap::setFlavour(Flavour flavour) {
    flavour_ = flavour;
    QSettings().setValue("keymap", group());
    load();
}

QList<QKeySequence> Keymap::keysFor(const QString& command) const {
    const QString keys = keys_.value(command);
    return keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys);
}

void Keymap::assign(const QString& command, const QList<QKeySequence>& keys) {
    keys_[command] = QKeySequence::listToString(keys);
    QSettings().setValue(group() + "/" + command, keys_[command]);
}

void Keymap::reset() {
    QSettings().remove(group());
    load();
}

} // namespace inbetween

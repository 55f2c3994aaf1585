#pragma once

#include "tests/support/stage.h"
#include "tests/support/window/hands.h"
#include "ui/state/workspace.h"
#include "ui/timeline/channel_tree.h"
#include "ui/viewport/panel/viewport_panel.h"
#include "ui/widgets/text.h"
#include "ui/window/main_window.h"

#include <QImage>

namespace inbetween {

struct FreshSettings {
    FreshSettings();
};

/// The editor's window with a new project. It reads the editor's state, to aim the mouse and to check results.
struct Desk : FreshSettings {
    Desk();
    ~Desk();
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    const Document& document() const { return session.document(); }
    Stage3d stage() const { return {document()}; }
    ObjectId named(const std::string& name) const { return objectNamed(document(), name); }
    Vec3 positionOf(ObjectId object) const { return session.frame().find(object)->world.translation(); }
    double frame() const { return document().rate.frameAt(session.time()); }
    std::size_t steps() const { return session.history().position(); }

    Viewport& viewport() const { return window.viewports().working(); }
    QPointF pixelOf(const Vec3& point) const;
    QPointF pixelOf(const Grip& grip) const;
    /// Drags an arrow of the gizmo by about this many metres.
    void dragArrow(int axis, float metres, Qt::KeyboardModifiers modifiers = {}) const;
    /// What the screen shows of a widget, once the viewport has caught up.
    QImage picture(QWidget& widget) const;

    /// Where a frame lies across a widget on the time axis.
    double xOf(double frameNumber) const;
    void scrubTo(double frameNumber) const;
    /// The first row of the channel tree with this name, scrolled into sight.
    int rowNamed(const QString& name) const;
    /// The place of a frame on such a row of the key sheet.
    QPointF sheetAt(const QString& row, double frameNumber) const;

    static ChannelTree& tree();
    /// Waits for all that runs in the background.
    void finishWork() const;
    /// Opens a file as the File menu does.
    void open(const std::filesystem::path& file);
    /// Saves the project, and opens what was saved.
    void reopen();
    /// What Python makes of the project as it was opened, by playing the whole log.
    Document replayedLog() const;

    ScratchFolder folder;
    Workspace workspace;
    EditorSession& session = workspace.session;
    MainWindow window{workspace};
    Draft atOpening; ///< The session's state when its project was last opened or begun.
};

} // namespace inbetween

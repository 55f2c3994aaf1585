#include "tests/support/window/desk.h"

#include "core/io/scene_files.h"
#include "ui/rig/user_library.h"
#include "ui/script/script_menu.h"
#include "ui/widgets/row_area.h"

#include <QScreen>
#include <QSettings>
#include <QTest>

namespace inbetween {

FreshSettings::FreshSettings() {
    hands::startApplication();
    QSettings().clear();
    std::filesystem::remove_all(RecoveryKeeper::folder());
    std::filesystem::remove_all(scriptFolder().toStdString());
    std::filesystem::remove_all(libraryFolder().toStdString());
}

Desk::Desk() {
    hands::isEditing = [this] { return session.isEditing(); };
    session.watch(&window, Change::File, [this] { atOpening = session.state(); });
    window.show();
    REQUIRE(QTest::qWaitForWindowExposed(&window));
    hands::click("file.newEmpty");
}

Desk::~Desk() {
    hands::isEditing = {};
    while (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
}

QPointF Desk::pixelOf(const Vec3& point) const {
    const Vec2 pixel = viewport().view().project(point).value();
    return {pixel.x(), pixel.y()};
}

QPointF Desk::pixelOf(const Grip& grip) const {
    const Vec2 pixel = viewport().gizmo().value().pixelOf(viewport().view(), grip).value();
    return {pixel.x(), pixel.y()};
}

void Desk::dragArrow(int axis, float metres, Qt::KeyboardModifiers modifiers) const {
    const Gizmo gizmo = viewport().gizmo().value();
    const Vec3 along = gizmo.axes.col(axis);
    const Vec3 held = gizmo.centre + along * viewport().view().pixelSizeAt(gizmo.centre) * Gizmo::radius * 0.8F;
    hands::drag(viewport(), pixelOf(held), pixelOf(Vec3(held + along * metres)), modifiers);
}

QImage Desk::picture(QWidget& widget) const {
    const std::size_t before = viewport().framesDrawn();
    hands::waitFor([&] {
        viewport().redraw();
        return viewport().framesDrawn() > before + 3;
    });
    // The viewport is drawn on a thread of its own, so its frames say nothing of the other widgets.
    widget.window()->repaint();
    QGuiApplication::sync();
    const QRect place(widget.mapToGlobal(QPoint()), widget.size());
    return window.screen()->grabWindow(0, place.x(), place.y(), place.width(), place.height()).toImage();
}

double Desk::xOf(double frameNumber) const {
    return workspace.axis.scale(hands::widget("ruler").width()).xOf(document().rate.timeOf(frameNumber));
}

void Desk::scrubTo(double frameNumber) const {
    hands::click(hands::widget("ruler"), {xOf(frameNumber), 10});
}

int Desk::rowNamed(const QString& name) const {
    const std::vector<ChannelRow>& rows = workspace.channels.rows();
    const auto found =
        std::ranges::find(rows, name, [this](const ChannelRow& own) { return workspace.channels.labelOf(own); });
    REQUIRE(found != rows.end());
    const auto place = static_cast<int>(found - rows.begin());
    (hands::find("key sheet") ? dynamic_cast<RowArea&>(hands::widget("key sheet")) : tree()).reveal(place);
    return place;
}

void Desk::finishWork() const {
    hands::waitFor([this] { return !session.isBusy(); });
}

void Desk::open(const std::filesystem::path& file) {
    window.files().open(QString::fromStdString(file));
    finishWork();
}

void Desk::reopen() {
    writeScene(document(), folder / "saved.inb");
    Warnings warnings;
    session.open(readScene(folder / "saved.inb", warnings), {});
    CHECK(warnings.empty());
}

Document Desk::replayedLog() const {
    Session fresh;
    fresh.resume(atOpening);
    fresh.perform(workspace.scripts.typed(workspace.log.linesOf(0, workspace.log.entries().size())));
    return fresh.document();
}

ChannelTree& Desk::tree() {
    return dynamic_cast<ChannelTree&>(hands::widget("channel tree"));
}

QPointF Desk::sheetAt(const QString& row, double frameNumber) const {
    return {xOf(frameNumber), static_cast<double>(tree().rowRect(rowNamed(row)).center().y())};
}

} // namespace inbetween

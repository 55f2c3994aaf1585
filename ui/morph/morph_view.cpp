#include "ui/morph/morph_view.h"

#include "core/commands/shapes.h"
#include "core/commands/values.h"
#include "core/image/image_files.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPainter>

namespace inbetween {
namespace {

constexpr double markReach = 8; ///< Pixels.

/// Neighbouring numbers differ widely in hue, so that a line's twin is easy to find.
QColor colourOfLine(int line) {
    return QColor::fromHsv((40 + 137 * (line % 360)) % 360, 190, 255);
}

/// Over a dark edge, so that it shows on any picture.
void drawMark(QPainter& painter, const QPolygonF& line, const QColor& colour, double width) {
    for (const QPen& pen : {QPen(theme::faded(theme::well, 0.6F), width + 2), QPen(colour, width)}) {
        painter.setPen(pen);
        painter.drawPolyline(line);
    }
}

void drawDot(QPainter& painter, const QPointF& at, const QColor& fill, double radius) {
    painter.setPen(theme::well);
    painter.setBrush(fill);
    painter.drawEllipse(at, radius, radius);
}

} // namespace

MorphView::MorphView(EditorSession& session, MorphState& state, int side)
    : session_(&session), state_(&state), side_(side) {
    setObjectName(std::array{"first picture", "second picture", "morphed picture"}.at(side));
    setMinimumSize(120, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    onFileDropped(*this, [this](const QString& file) { usePicture(file); });
}

void MorphView::show(const Shared<Picture>& picture) {
    if (std::exchange(picture_, picture) != picture) {
        const Pixels pixels = picture ? shrunkToward(decode(*picture), 1024) : Pixels();
        image_ = picture ? QImage(pixels.pixels.front().data(), pixels.width, pixels.height, QImage::Format_RGBA8888)
                               .convertedTo(QImage::Format_ARGB32_Premultiplied)
                         : QImage();
    }
    update();
}

QRectF MorphView::pictureRect() const {
    QRectF fitted({}, zoom_ * QSizeF(image_.size()).scaled(QSizeF(size()).shrunkBy({8, 8, 8, 8}), Qt::KeepAspectRatio));
    fitted.moveCenter(QRectF(rect()).center() + pan_);
    return fitted;
}

QPointF MorphView::pixelOf(const Vec2& uv) const {
    const QRectF area = pictureRect();
    return area.topLeft() + QPointF(uv.x() * area.width(), uv.y() * area.height());
}

Vec2 MorphView::uvOf(const QPointF& pixel) const {
    const QRectF area = pictureRect();
    return Eigen::Vector2d((pixel.x() - area.left()) / area.width(), (pixel.y() - area.top()) / area.height())
        .cast<float>();
}

Vec2 MorphView::own(const Vec4& pair) const {
    const float amount = side_ == between ? state_->morph.amount : static_cast<float>(side_);
    return (1 - amount) * pair.head<2>() + amount * pair.tail<2>();
}

std::map<int, Vec2> MorphView::marks() const {
    std::map<int, Vec2> found;
    if (state_->morph.usesNet()) {
        for (const Raster<Vec4> net = state_->morph.net(); const Vec4& pair : net.pixels) {
            found.emplace(found.size(), own(pair));
        }
    } else {
        for (const auto& [line, pair] : state_->morph.lines()) {
            found.insert({{2 * line, own(pair.from)}, {2 * line + 1, own(pair.to)}});
        }
    }
    return found;
}

std::vector<int> MorphView::marksUnder(const QPointF& pixel) const {
    const std::map<int, Vec2> all = side_ == between || image_.isNull() ? std::map<int, Vec2>() : marks();
    std::vector<int> found;
    double least = markReach;
    for (const auto& [id, uv] : all) {
        if (const double gap = QLineF(pixelOf(uv), pixel).length(); gap < least) {
            least = gap;
            found = {id};
        }
    }
    for (auto end = all.begin(); end != all.end() && found.empty() && !state_->morph.usesNet(); std::advance(end, 2)) {
        const QLineF line(pixelOf(end->second), pixelOf(std::next(end)->second));
        const double share =
            QPointF::dotProduct(pixel - line.p1(), line.p2() - line.p1()) / (line.length() * line.length() + 1e-9);
        if (QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), pixel).length() < markReach / 2) {
            found = {end->first, end->first + 1};
        }
    }
    return found;
}

Drag MorphView::dragMarks(const std::vector<int>& ids) {
    return editDrag(*session_, [=, this, before = marks(), morph = state_->morph,
                                place = state_->place.value_or(MorphPlace())](const Pointer& pointer) {
        SetElements moved{{morph.usesNet() ? place.netPoint(side_, 0) : place.lineEnd(side_, 0)}};
        for (const int id : ids) {
            Vec2 value = before.at(id) + uvOf(pointer.steady) - uvOf(pointer.start);
            if (morph.usesNet()) { // The rim of the net stays on the rim of the picture.
                const Eigen::Array2i node(id % (morph.cells + 1), id / (morph.cells + 1));
                value = (node == 0 || node == morph.cells)
                            .select(0.0F,
                                    value.array().max(0).min(1) - node.cast<float>() / static_cast<float>(morph.cells));
            }
            moved.elements.push_back({id, {value.x(), value.y(), 0}});
        }
        return Invocation(moved, translate("Move morph mark"));
    });
}

std::optional<Drag> MorphView::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button == Qt::MiddleButton || pointer.alt()) {
        return Drag{[this, start = pan_](const Pointer& now) {
            pan_ = start + now.travel();
            update();
        }};
    }
    if (!state_->place || side_ == between) {
        return std::nullopt;
    }
    if (image_.isNull()) {
        choosePicture();
        return std::nullopt;
    }
    if (const std::vector<int> ids = marksUnder(pointer.at); !ids.empty()) {
        return dragMarks(ids);
    }
    if (state_->morph.usesNet()) {
        return std::nullopt;
    }
    return editDrag(*session_, [this, place = *state_->place](const Pointer& now) {
        const Vec2 from = uvOf(now.start);
        const Vec2 to = now.moved ? uvOf(now.at) : from;
        return AddMorphLine{{place.channel({})}, {from.x(), from.y(), 0}, {to.x(), to.y(), 0}};
    });
}

QString MorphView::hover(const Pointer& pointer) {
    const std::vector<int> ids = marksUnder(pointer.at);
    const int share = state_->morph.usesNet() ? 1 : 2;
    state_->pointed = ids.empty() ? std::nullopt : std::optional(ids[0] / share);
    state_->repaint();
    QString view = uiText("Wheel: zoom · Middle or Alt+drag: pan");
    if (!ids.empty()) {
        return uiText("Drag: move it onto the feature · Shift: fine · Right-click: more");
    }
    return side_ == between || state_->morph.usesNet()
               ? view
               : uiText("Drag: draw a line along a feature, and then move its twin in the other picture · %1", view);
}

void MorphView::fillMenu(QMenu& menu, const Pointer& pointer) {
    const std::vector<int> ids = marksUnder(pointer.at);
    if (state_->place && !ids.empty()) {
        const bool isNet = state_->morph.usesNet();
        const QString name = isNet ? uiText("Reset the point") : uiText("Delete the line");
        menu.addAction(name, [=, this, place = *state_->place] {
            session_->perform(isNet
                                  ? Invocation(SetElements{{place.netPoint(side_, 0)}, {{ids[0]}}}, name.toStdString())
                                  : DeleteMorphLine{{place.channel({})}, ids[0] / 2});
        });
    }
    if (state_->place && side_ != between) {
        menu.addAction(uiText("Choose a picture…"), [this] { choosePicture(); });
    }
    menu.addAction(uiText("Fit the picture"), [this] {
        zoom_ = 1;
        pan_ = {};
        update();
    });
}

void MorphView::scroll(const Pointer& pointer, const QPointF& notches) {
    const Vec2 held = uvOf(pointer.at);
    zoom_ = std::clamp(zoom_ * std::pow(1.25, notches.y()), 1.0, 32.0);
    pan_ = zoom_ > 1 && !image_.isNull() ? pan_ + pointer.at - pixelOf(held) : QPointF();
    update();
}

void MorphView::choosePicture() {
    askFileToOpen(this, uiText("Choose a picture"),
                  uiText("Pictures (*.png *.jpg *.jpeg *.webp *.tga *.bmp *.gif *.hdr *.exr)"),
                  [this](const QString& file) { usePicture(file); });
}

void MorphView::usePicture(const QString& file) {
    if (const std::optional<MorphPlace> place = state_->place; place && side_ != between) {
        session_->perform(
            {SetValue{{{place->picture(side_)}}, {}, file.toStdString()}, translate("Change morph picture")});
    }
}

void MorphView::paintLines(QPainter& painter) const {
    for (const auto& [line, pair] : state_->morph.lines()) {
        const bool lit = state_->pointed == line;
        if (side_ != between || lit) {
            drawMark(painter, QPolygonF({pixelOf(own(pair.from)), pixelOf(own(pair.to))}), colourOfLine(line),
                     lit ? 3 : 1.5);
            drawDot(painter, pixelOf(own(pair.from)), colourOfLine(line), 4);
            drawDot(painter, pixelOf(own(pair.to)), theme::text, 3);
        }
    }
}

void MorphView::paintNet(QPainter& painter) const {
    constexpr int steps = 6;
    const Raster<Vec4> net = state_->morph.net();
    for (int line = 0; line < 2 * net.width && side_ != between; ++line) {
        QPolygonF curve;
        for (int step = 0; step <= steps * (net.width - 1); ++step) {
            const Vec2 place(static_cast<float>(step) / steps, line >> 1);
            curve << pixelOf(own(pairInNet(net, line % 2 == 0 ? place : place.reverse())));
        }
        drawMark(painter, curve, theme::faded(theme::text, 0.8F), 1);
    }
    for (const auto& [id, uv] : marks()) {
        if (const bool lit = state_->pointed == id; lit || side_ != between) {
            drawDot(painter, pixelOf(uv), lit ? theme::selection : theme::focus, lit ? 5 : 3.5);
        }
    }
}

void MorphView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    if (image_.isNull()) {
        const std::array advice{uiText("Click to choose the first picture, or drop it here."),
                                uiText("Click to choose the second picture, or drop it here."),
                                uiText("The morph shows here.")};
        const QString idle =
            side_ == between ? uiText("Choose Add > Morph, or select a mesh that has an image morph.") : "";
        paintAdvice(painter, rect(), state_->place ? advice.at(side_) : idle);
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.drawImage(pictureRect(), image_);
    state_->morph.usesNet() ? paintNet(painter) : paintLines(painter);
}

} // namespace inbetween

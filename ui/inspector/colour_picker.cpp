#include "ui/inspector/colour_picker.h"

#include "core/math/colour_models.h"
#include "ui/editing/edit_drag.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag_area.h"
#include "ui/widgets/text.h"

#include <QFrame>
#include <QLabel>
#include <QPainter>
#include <QScreen>

#include <utility>

namespace inbetween {
namespace {

/// A way to put a colour in numbers, on the scales that artists know.
struct ColourModel {
    QString name;
    QStringList parts;
    Vec4 lowest;
    Vec4 highest;
    Vec4 (*from)(const Colour&);
    Colour (*to)(const Vec4&);
};

Vec4 padded(const Vec3& three) {
    return Numbers<Vec3>::read(three, 0);
}

const std::array<ColourModel, 4>& colourModels() {
    static const Vec3 hsvScale(360, 100, 100);
    static const std::array<ColourModel, 4> models{{
        {uiText("RGB"),
         {uiText("red"), uiText("green"), uiText("blue")},
         Vec4::Zero(),
         Vec4::Constant(255),
         [](const Colour& colour) { return padded(colour.rgb.unaryExpr(&encodeSrgb) * 255); },
         [](const Vec4& parts) { return Colour{(parts.head<3>() / 255).unaryExpr(&decodeSrgb)}; }},
        {uiText("HSV"),
         {uiText("hue"), uiText("saturation"), uiText("value")},
         Vec4::Zero(),
         padded(hsvScale),
         [](const Colour& colour) { return padded(toHsv(colour).cwiseProduct(hsvScale)); },
         [](const Vec4& parts) { return fromHsv(parts.head<3>().cwiseQuotient(hsvScale)); }},
        {uiText("CMYK"),
         {uiText("cyan"), uiText("magenta"), uiText("yellow"), uiText("black")},
         Vec4::Zero(),
         Vec4::Constant(100),
         [](const Colour& colour) { return Vec4(toCmyk(colour) * 100); },
         [](const Vec4& parts) { return fromCmyk(parts / 100); }},
        {uiText("Lab"),
         {uiText("lightness"), uiText("green to red"), uiText("blue to yellow")},
         Vec4(0, -128, -128, 0),
         Vec4(100, 128, 128, 0),
         [](const Colour& colour) { return padded(toLab(colour)); },
         [](const Vec4& parts) { return Colour{fromLab(parts.head<3>()).rgb.cwiseMax(0).cwiseMin(1)}; }},
    }};
    return models;
}

Colour colourOf(const PropertyLink& link) {
    return {link.numbers().head<3>()};
}

bool looksSame(const Colour& a, const Colour& b) {
    return (a.rgb - b.rgb).cwiseAbs().maxCoeff() < 1e-4F;
}

/// Saturation across and value up, over a strip of hues.
class ShadeSquare : public DragArea {
public:
    explicit ShadeSquare(PropertyLink link) : link_(std::move(link)) {
        setAccessibleName(uiText("Shades"));
        setMinimumSize(248, 168);
    }

    void refresh() {
        // A grey has no hue of its own, and keeps the one that was last chosen.
        if (!looksSame(fromHsv(hsv_), colourOf(link_))) {
            hsv_ = toHsv(colourOf(link_));
        }
        update();
    }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton) override {
        const bool hue = pointer.at.y() > square().bottom();
        Drag drag = editDrag(*link_.session, [this, hue](const Pointer& now) {
            const auto across = static_cast<float>(std::clamp(now.at.x() / width(), 0.0, 1.0));
            const auto up = static_cast<float>(std::clamp(1 - now.at.y() / square().height(), 0.0, 1.0));
            hsv_ = hue ? Vec3(across, hsv_.y(), hsv_.z()) : Vec3(hsv_.x(), across, up);
            update();
            return link_.setting(padded(fromHsv(hsv_).rgb));
        });
        drag.move(pointer);
        return drag;
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::panel);
        const auto fill = [&](const QRectF& area, const QPointF& to, const QList<QColor>& colours) {
            QLinearGradient gradient(area.topLeft(), to);
            for (qsizetype stop = 0; stop < colours.size(); ++stop) {
                gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(colours.size() - 1), colours[stop]);
            }
            painter.fillRect(area, gradient);
        };
        const QRectF strip(0, height() - 16, width(), 16);
        fill(square(), square().topRight(), {Qt::white, toDisplayColour(fromHsv({hsv_.x(), 1, 1}))});
        fill(square(), square().bottomLeft(), {Qt::transparent, Qt::black});
        fill(strip, strip.topRight(), {Qt::red, Qt::yellow, Qt::green, Qt::cyan, Qt::blue, Qt::magenta, Qt::red});
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(QPointF(hsv_.y() * square().width(), (1 - hsv_.z()) * square().height()), 5, 5);
            painter.drawEllipse(QPointF(hsv_.x() * strip.width(), strip.center().y()), 5, 5);
        }
    }

private:
    QRectF square() const { return rect().adjusted(0, 0, 0, -20); }

    PropertyLink link_;
    Vec3 hsv_ = Vec3::Zero();
};

Editor modelRow(const PropertyLink& link, const ColourModel& model) {
    QLabel* name = plainLabel(model.name, "hint");
    name->setFixedWidth(40);
    QWidget* row = inRow({name});
    const auto parts = std::make_shared<Vec4>(model.from(colourOf(link)));
    std::vector<NumberField*> fields;
    for (int part = 0; part < model.parts.size(); ++part) {
        NumberField* field = fields.emplace_back(new NumberField(
            {.decimals = 1, .step = 0.5, .minimum = model.lowest[part], .maximum = model.highest[part]}));
        field->setAccessibleName(model.name + " " + model.parts[part]);
        field->setToolTip(field->accessibleName());
        row->layout()->addWidget(field);
        connectEdit(*field, *link.session, [=, &model](double value) {
            (*parts)[part] = static_cast<float>(value);
            return link.setting(padded(model.to(*parts).rgb));
        });
    }
    return {row, [=, &model] {
                if (!looksSame(model.to(*parts), colourOf(link))) {
                    *parts = model.from(colourOf(link));
                }
                for (std::size_t part = 0; part < fields.size(); ++part) {
                    fields[part]->setValue((*parts)[static_cast<int>(part)]);
                }
            }};
}

void openPicker(const PropertyLink& link, QWidget& swatch) {
    auto* popup = new QFrame(&swatch, Qt::Popup);
    popup->setObjectName("popup");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(popup);
    column->setSpacing(theme::gap);
    auto* shades = new ShadeSquare(link);
    std::vector<Editor> editors{{shades, [shades] { shades->refresh(); }}};
    for (const ColourModel& model : colourModels()) {
        editors.push_back(modelRow(link, model));
    }
    for (const Editor& editor : editors) {
        column->addWidget(editor.widget);
    }
    link.session->watch(popup, sceneChanges, [link, editors] {
        for (const Editor& editor :
             link.session->document().findFeature(link.channel) ? editors : std::vector<Editor>()) {
            editor.refresh();
        }
    });
    popup->adjustSize();
    const QPoint corner = swatch.mapToGlobal(swatch.rect().bottomRight()) - QPoint(popup->width(), 0);
    const QRect screen = swatch.screen()->availableGeometry();
    popup->move(std::max(corner.x(), screen.left()), std::min(corner.y(), screen.bottom() - popup->height()));
    popup->show();
}

class Swatch : public QAbstractButton {
public:
    void show(const QColor& colour) {
        if (std::exchange(colour_, colour) != colour) {
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme::line);
        painter.setBrush(colour_);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme::gap, theme::gap);
    }

private:
    QColor colour_;
};

} // namespace

Editor makeColourEditor(const PropertyLink& link) {
    auto* swatch = new Swatch;
    swatch->setFixedHeight(theme::rowHeight);
    swatch->setFocusPolicy(Qt::NoFocus);
    QObject::connect(swatch, &Swatch::clicked, swatch, [link, swatch] { openPicker(link, *swatch); });
    return {swatch, [=] { swatch->show(toDisplayColour(colourOf(link))); }};
}

} // namespace inbetween

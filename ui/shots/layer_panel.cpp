#include "ui/shots/layer_panel.h"

#include "core/commands/objects.h"
#include "core/commands/shots/layers.h"
#include "core/evaluate/values.h"
#include "core/features/framework/layer_settings.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace inbetween {
namespace {

using LayerAction = ChangeLayer::Action;

class LayerList : public RowArea {
public:
    explicit LayerList(Workspace& workspace) : workspace_(&workspace), session_(&workspace.session) {
        setObjectName("layers");
        setMinimumSize(200, 4 * theme::rowHeight);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        session_->watch(this, Change::Document | Change::Clip | Change::Layer | Change::Time, [this] {
            layers_ = session_->clip().layerIds();
            std::ranges::reverse(layers_);
            setRowCount(static_cast<int>(layers_.size()));
            update();
        });
    }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override {
        const int row = rowAt(pointer.at.y());
        if (button != Qt::LeftButton || !isRow(row)) {
            return std::nullopt;
        }
        const ObjectId layer = layers_[row];
        if (const std::optional<std::size_t> own = switchAt(pointer.at)) {
            session_->perform(ChangeLayer{switches.at(*own).action, 0, layer});
            return std::nullopt;
        }
        session_->setLayer(layer);
        return Drag{[this, layer](const Pointer& now) {
                        target_ =
                            layer
                                ? std::optional(std::clamp(rowAt(now.at.y()), 0, static_cast<int>(layers_.size()) - 2))
                                : std::nullopt;
                        update();
                    },
                    [this, row, layer](const Pointer&) {
                        if (const int target = std::exchange(target_, std::nullopt).value_or(row); target != row) {
                            session_->perform(ChangeLayer{LayerAction::Move, row - target, layer});
                        }
                        update();
                    },
                    [this] { target_.reset(); }};
    }

    bool doubleClick(const Pointer& pointer) override {
        const int row = rowAt(pointer.at.y());
        const bool renames = isRow(row) && layers_[row] && !switchAt(pointer.at);
        if (renames) {
            editInPlace(*this, rowRect(row), toQt(session_->document().object(layers_[row]).name),
                        [this, id = layers_[row]](const QString& name) {
                            session_->perform(RenameObject{id, name.toStdString()});
                        });
        }
        return renames;
    }

    QString hover(const Pointer&) override {
        return uiText("Click: key in this layer · Drag: reorder · Double-click: rename · Right-click: more");
    }

    QString tipAt(const QPointF& at) const override {
        const std::optional<std::size_t> own = switchAt(at);
        return own ? workspace_->actions.action(switches.at(*own).id)->toolTip() : QString();
    }

    void fillMenu(QMenu& menu, const Pointer& pointer) override {
        if (const int row = rowAt(pointer.at.y()); isRow(row)) {
            session_->setLayer(layers_[row]);
        }
        workspace_->actions.fillWithEnabled(menu, {"layer."});
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::well);
        for (auto [row, end] = rowsInSight(); row < end; ++row) {
            paintRow(painter, row);
        }
        if (layers_.size() == 1) {
            paintAdvice(painter, rect().adjusted(0, theme::rowHeight, 0, 0),
                        uiText("Click + to add a layer over the base."));
        }
    }

private:
    struct Switch {
        LayerAction action;
        const char* id;
        const char* icon;
    };
    static constexpr std::array<Switch, 3> switches{{{LayerAction::ToggleMute, "layer.mute", "muted"},
                                                     {LayerAction::ToggleSolo, "layer.solo", "solo"},
                                                     {LayerAction::ToggleLock, "layer.lock", "locked"}}};

    QRect switchRect(int row, std::size_t own) const {
        return {width() - 68 + 20 * static_cast<int>(own), rowRect(row).top(), 20, theme::rowHeight};
    }

    std::optional<std::size_t> switchAt(const QPointF& at) const {
        const int row = rowAt(at.y());
        for (std::size_t own = 0; own < switches.size() && isRow(row) && layers_[row]; ++own) {
            if (switchRect(row, own).contains(at.toPoint())) {
                return own;
            }
        }
        return std::nullopt;
    }

    void paintRow(QPainter& painter, int row) const {
        const ObjectId id = layers_[row];
        const QRect place = rowRect(row);
        if (id == session_->focus().layer) {
            painter.fillRect(place, theme::faded(theme::focus, 0.25F));
        }
        if (target_ == row) {
            painter.setPen(theme::focus);
            painter.drawRect(place.adjusted(0, 0, -1, -1));
        }
        painter.setPen(theme::text);
        paintIcon(painter, id ? "layer" : "clip", {4, place.top(), 20, place.height()}, 0.8);
        if (!id) {
            paintName(painter, place.adjusted(28, 0, -4, 0), uiText("Base"));
            return;
        }
        const Object& object = session_->document().object(id);
        const Feature& feature = *object.featureOf<LayerSettings>();
        const LayerSettings& settings = *feature.settings.as<LayerSettings>();
        const std::array states{settings.muted, session_->clip().soloLayer == id, object.locked};
        for (std::size_t own = 0; own < switches.size(); ++own) {
            paintIcon(painter, switches.at(own).icon, switchRect(row, own), states.at(own) ? 1 : 0.2);
        }
        const float weight = numbersAt(session_->document(), session_->request(), {id, feature.id, "weight"})[0];
        const QRect name = place.adjusted(28, 0, -70, 0);
        painter.fillRect(QRectF(name.left(), place.bottom() - 2, weight * static_cast<float>(name.width()), 2),
                         theme::faded(theme::animated, 0.6F));
        painter.setPen(settings.muted ? theme::dimText : theme::text);
        paintName(painter, name,
                  settings.limit.empty()
                      ? toQt(object.name)
                      : toQt(object.name) + " · " + uiCount("%1 object", "%1 objects", settings.limit.size()));
    }

    Workspace* workspace_;
    EditorSession* session_;
    ObjectIds layers_;
    std::optional<int> target_; ///< The row that a dragged layer would take.
};

} // namespace

QWidget* makeLayerPanel(Workspace& workspace) {
    const Actions& actions = workspace.actions;
    QToolButton* add = menuButton({}, uiText("Add a layer"), [&actions](QMenu& menu) {
        actions.fill(menu, {"layer.additive", "layer.override"});
    });
    add->setIcon(theme::icon("plus"));
    QToolButton* flatten = actions.button("layer.flatten");
    flatten->defaultAction()->setIconText(uiText("Flatten"));
    return inColumn(
        {inRow({add, actions.button("layer.merge"), actions.button("layer.delete"), nullptr, flatten}, theme::gap),
         new LayerList(workspace)});
}

} // namespace inbetween

#include "ui/inspector/material_list.h"

#include "core/commands/looks.h"
#include "core/features/scene/material.h"
#include "core/features/scene/surface.h"
#include "ui/inspector/editors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAbstractListModel>
#include <QListView>
#include <QScrollBar>

namespace inbetween {

namespace {

class MaterialSlots : public QAbstractListModel {
public:
    MaterialSlots(QObject* parent, const EditorSession& session, const ObjectList& materials)
        : QAbstractListModel(parent), session_(&session), materials_(materials) {}

    int rowCount(const QModelIndex&) const override { return static_cast<int>(materials_.size()); }

    QVariant data(const QModelIndex& index, int role) const override {
        const Object* object = session_->document().objects.find(materials_[index.row()]);
        const Material* material = object ? object->find<Material>() : nullptr;
        if (role == Qt::DisplayRole) {
            return QString("%1  %2").arg(QString::number(index.row() + 1),
                                         object ? toQt(object->name) : uiText("None"));
        }
        if (role == Qt::DecorationRole) {
            const Vec3 shown = (material ? *material : Material()).colour.rgb.cwiseMin(1).unaryExpr(&encodeSrgb);
            return QColor::fromRgbF(shown.x(), shown.y(), shown.z());
        }
        return role == Qt::SizeHintRole ? QVariant(QSize(0, theme::rowHeight)) : QVariant();
    }

private:
    const EditorSession* session_;
    ObjectList materials_;
};

} // namespace

Editor makeMaterialList(const EditorSession& session, ObjectId mesh, MaterialListState& state,
                        const std::function<void()>& onChoice) {
    constexpr int mostInSight = 6;
    auto* list = new QListView;
    auto* rows = new MaterialSlots(list, session, session.document().object(mesh).find<Surface>()->materials);
    list->setObjectName("material slots");
    list->setUniformItemSizes(true);
    list->setIconSize({12, 12});
    list->setFocusPolicy(Qt::NoFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setModel(rows);
    list->setFixedHeight(std::min(rows->rowCount({}), mostInSight) * theme::rowHeight + 2 * list->frameWidth());
    list->setAutoScroll(false);
    list->setCurrentIndex(rows->index(static_cast<int>(state.slot)));
    QScrollBar* bar = list->verticalScrollBar();
    // The bar has its range only once the list is laid out.
    QObject::connect(bar, &QScrollBar::rangeChanged, bar, [bar, &state] { bar->setValue(state.scrolled); });
    QObject::connect(list, &QListView::clicked, list, [bar, &state, onChoice](const QModelIndex& index) {
        state = {static_cast<std::size_t>(index.row()), bar->value()};
        onChoice();
    });
    return {list, [list] { list->viewport()->update(); }};
}

Editor makeMaterialChooser(EditorSession& session, ObjectId mesh, std::size_t slot) {
    Editor chooser = makeObjectChooser(
        session, [](const Object& object) { return object.kind == ObjectKind::Material; }, uiText("None"),
        [&session, mesh, slot] {
            const ObjectList& materials = session.document().object(mesh).find<Surface>()->materials;
            return slot < materials.size() ? materials[slot] : ObjectId();
        },
        [&session, slot](ObjectId id) { session.perform(AssignMaterial{id, static_cast<int>(slot)}); });
    chooser.widget->setAccessibleName(uiText("Material"));
    chooser.widget =
        inRow({chooser.widget, iconButton("plus", uiText("Make a new material from this one"),
                                          [&session, slot] { session.perform(NewMaterial{static_cast<int>(slot)}); })});
    return chooser;
}

} // namespace inbetween

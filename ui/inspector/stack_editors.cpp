#include "ui/inspector/stack_editors.h"

#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/values.h"
#include "core/features/framework/catalogue.h"
#include "ui/editing/mesh_work.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"

#include <QLayout>
#include <QMenu>
#include <QToolButton>

namespace inbetween {

Editor makeStackButtons(Session& session, ObjectId object, FeatureId feature, const QString& title) {
    QToolButton* handles = iconButton("handles", "Show its handles in the viewport", [&session, feature] {
        session.edit({}, [feature](Draft& draft) {
            draft.focus.handles = feature;
            draft.focus.points.clear();
        });
    });
    handles->setAccessibleName("Handles of " + title);
    handles->setCheckable(true);
    const auto mover = [&](const QString& icon, const QString& way, bool later) {
        QToolButton* button = iconButton(icon, "Act " + way, [&session, object, feature, later] {
            session.edit("Reorder the stack",
                         [=](Draft& draft) { moveInStack(draft.document, object, feature, later); });
        });
        button->setAccessibleName(title + " " + way);
        return button;
    };
    QToolButton* earlier = mover("up", "earlier", false);
    QToolButton* later = mover("down", "later", true);
    QWidget* row = inRow({handles, earlier, later});
    row->layout()->setSpacing(0);
    const auto refresh = [=, &session] {
        const Object& own = session.document().object(object);
        handles->setVisible(typeOf(*own.feature(feature)).handles != nullptr);
        handles->setChecked(featureWithHandles(session) == feature);
        earlier->setEnabled(stackOf(own).front() != feature);
        later->setEnabled(stackOf(own).back() != feature);
    };
    QObject::connect(handles, &QToolButton::clicked, handles, refresh);
    return {row, refresh};
}

Editor makeMaskEditor(const PropertyLink& link) {
    const auto painting = [link] {
        return link.session->focus().work.painted == link.channel.feature && !link.session->focus().work.joint;
    };
    QToolButton* paint = iconButton("brush", "Paint where it acts", [link, painting] {
        if (painting()) {
            endMeshWork(*link.session);
        } else {
            startMeshWork(*link.session, "Add mask", [&](Draft& draft) { beginPainting(draft, link.channel.feature); });
        }
    });
    paint->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    paint->setCheckable(true);
    QToolButton* remove = iconButton("close", "Remove the mask", [link] {
        link.session->edit("Remove mask", [&](Draft& draft) { setStored(draft.document, link.channel, 0); });
    });
    return {inRow({paint, remove, nullptr}), [=] {
                const bool masked = std::get<int>(link.stored()) > 0;
                const char* invitation = link.property->label == "Pins" ? "Paint pins" : "Paint a mask";
                paint->setText(masked ? "Paint" : invitation);
                paint->setChecked(painting());
                remove->setVisible(masked);
            }};
}

Editor withShapeTools(const PropertyLink& link, const Editor& weight) {
    const ObjectId object = link.channel.object;
    const auto shape = static_cast<std::size_t>(link.channel.element);
    QToolButton* tools = menuButton({}, "Edit, rename or delete the shape", [=](QMenu& menu) {
        menu.addAction("Edit shape", [=] {
            link.session->edit("Make editable", [shape](Draft& draft) { beginEditing(draft, shape); });
        });
        menu.addAction("Rename…", [=, window = weight.widget->window()] {
            askText(window, "Rename shape", link.label(), [=](const QString& name) {
                link.session->edit("Rename shape", [&](Draft& draft) {
                    renameBlendShape(draft.document, object, shape, name.toStdString());
                });
            });
        });
        menu.addAction("Delete shape", [=] {
            link.session->edit("Delete shape", [&](Draft& draft) {
                removeBlendShape(draft.document, object, shape);
                draft.focus.work = {};
                draft.choose({});
            });
        });
    });
    tools->setAccessibleName("Tools of " + link.label());
    tools->setFixedWidth(20);
    return {inRow({weight.widget, tools}), weight.refresh};
}

} // namespace inbetween

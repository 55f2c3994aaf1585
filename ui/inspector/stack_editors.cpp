#include "ui/inspector/stack_editors.h"

#include "core/commands/meshes.h"
#include "core/features/framework/catalogue.h"
#include "ui/editing/mesh_work.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLayout>
#include <QMenu>
#include <QToolButton>

namespace inbetween {

Editor makeStackButtons(EditorSession& session, ObjectId object, FeatureId feature, const QString& title) {
    QToolButton* handles = iconButton("handles", uiText("Show its handles in the viewport"), [&session, feature] {
        session.changeFocus([feature](Focus& focus) {
            focus.handles = feature;
            focus.points.clear();
        });
    });
    handles->setAccessibleName(uiText("Handles of %1", title));
    handles->setCheckable(true);
    const auto mover = [&](const QString& icon, const QString& tip, const QString& name, bool later) {
        QToolButton* button = iconButton(icon, tip, [&session, object, feature, later] {
            session.perform(MoveInStack{{{object, feature}}, later});
        });
        button->setAccessibleName(name);
        return button;
    };
    QToolButton* earlier = mover("up", uiText("Act earlier"), uiText("%1 earlier", title), false);
    QToolButton* later = mover("down", uiText("Act later"), uiText("%1 later", title), true);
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
    QToolButton* paint = iconButton("brush", uiText("Paint where it acts"), [link, painting] {
        link.session->perform(painting() ? Invocation(*findCommand("mesh.done")) : PaintMask{{link.channel}});
    });
    paint->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    paint->setCheckable(true);
    QToolButton* remove = iconButton("close", uiText("Remove the mask"), [link] {
        link.session->perform({SetValue{{{link.channel}}, Value(0)}, translate("Remove mask")});
    });
    return {inRow({paint, remove, nullptr}), [=] {
                const bool masked = std::get<int>(link.stored()) > 0;
                const QString invitation = typeOf(*link.session->document().findFeature(link.channel)).simulation
                                               ? uiText("Paint pins")
                                               : uiText("Paint a mask");
                paint->setText(masked ? uiText("Paint") : invitation);
                paint->setChecked(painting());
                remove->setVisible(masked);
            }};
}

Editor withShapeTools(const PropertyLink& link, const Editor& weight) {
    const ObjectId object = link.channel.object;
    const int shape = link.channel.element;
    using enum ChangeBlendShape::Action;
    QToolButton* tools = menuButton({}, uiText("What can be done to this shape"), [=](QMenu& menu) {
        const auto offer = [&](ChangeBlendShape::Action action) {
            const Invocation change = ChangeBlendShape{action, object, shape};
            menu.addAction(toQt(change.title()), [link, change] { link.session->perform(change); });
        };
        std::ranges::for_each(std::array{Edit, InBetween, RemoveInBetween}, offer);
        menu.addSeparator();
        std::ranges::for_each(std::array{Duplicate, Mirror, Split}, offer);
        menu.addSeparator();
        menu.addAction(uiText("Rename…"), [=, window = weight.widget->window()] {
            askText(window, uiText("Rename shape"), link.label(), [=](const QString& name) {
                link.session->perform(ChangeBlendShape{Rename, object, shape, name.toStdString()});
            });
        });
        offer(Delete);
    });
    tools->setAccessibleName(uiText("Tools of %1", link.label()));
    tools->setFixedWidth(20);
    return {inRow({weight.widget, tools}), weight.refresh};
}

} // namespace inbetween

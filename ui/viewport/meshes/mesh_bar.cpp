#include "ui/viewport/meshes/mesh_bar.h"

#include "core/features/deformers/skin.h"
#include "ui/editing/mesh_work.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace inbetween {
namespace {

NumberField* optionField(const QString& name, const NumberField::Format& format, float& option,
                         const std::function<void()>& redraw) {
    auto* field = new NumberField(format);
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setValue(option);
    field->setFixedWidth(64);
    const auto take = [field, &option, redraw] {
        option = static_cast<float>(field->value());
        redraw();
    };
    QObject::connect(field, &NumberField::scrubbed, field, take);
    QObject::connect(field, &NumberField::entered, field, take);
    QObject::connect(field, &NumberField::cancelled, field, take);
    return field;
}

QString captionOfEditedShape(const EditorSession& session, const QFontMetrics& metrics) {
    const MeshWork& work = session.focus().work;
    if (!work.shape) {
        return {};
    }
    const Shape shape = storedMeshOf(session.document().object(work.object))->shapes[*work.shape];
    const QString name = metrics.elidedText(toQt(shape.name), Qt::ElideMiddle, 80);
    return work.inBetween ? uiText("Editing %1 at %2", name, shortNumber(shape.inBetweens[*work.inBetween].weight, 2))
                          : uiText("Editing %1", name);
}

} // namespace

QWidget* makeMeshBar(Workspace& workspace, ViewOptions& options, MeshWires& wires,
                     const std::function<void()>& redraw) {
    const Actions& actions = workspace.actions;
    QLabel* shape = plainLabel({}, "hint");
    NumberField* radius = optionField(uiText("Soft radius"), {" m", 3, 0.005, 1e-3}, options.spread.radius, redraw);
    QWidget* editing =
        inRow({actions.button("part.vertex"), actions.button("part.edge"), actions.button("part.face"), plainLabel(" "),
               actions.button("meshEdit.extrude"), actions.button("meshEdit.inset"), actions.button("meshEdit.loopCut"),
               actions.button("meshEdit.crease"), actions.button("meshEdit.merge"), plainLabel(" "),
               actions.button("mesh.mirror"), actions.button("mesh.snap"), radius,
               actions.chooser("soft.", uiText("Whether nearby points go along")), nullptr, shape,
               actions.button("mesh.done", true)},
              theme::gap);
    QToolButton* joint =
        menuButton({}, uiText("The joint whose weights are painted"), [&session = workspace.session](QMenu& menu) {
            menu.setStyleSheet("menu-scrollable: 1");
            for (const ObjectId id : session.document().object(session.active()).find<Skin>()->joints) {
                if (const Object* object = session.document().objects.find(id)) {
                    addChoice(menu, toQt(object->name), id == session.focus().work.joint,
                              [&session, id] { choosePaintedJoint(session, id); });
                }
            }
        });
    joint->setAccessibleName(uiText("Painted joint"));
    QWidget* painting = inRow(
        {joint, actions.chooser("brush.", uiText("What the brush does")), plainLabel(uiText("Radius"), "hint"),
         optionField(uiText("Brush radius"), {" px", 0, 0.5, 2, 500}, options.brushRadius, redraw),
         plainLabel(uiText("Strength"), "hint"),
         optionField(uiText("Brush strength"), {"", 2, 0.005, 0, 1}, options.brushStrength, redraw),
         actions.button("mesh.mirror"), actions.button("weights.flood"), nullptr, actions.button("mesh.done", true)},
        theme::gap);
    QLabel* report = plainLabel({});
    report->setAccessibleName(uiText("Mesh report"));
    report->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* checking = inRow({actions.button("mesh.check"), report, actions.button("mesh.mend")}, theme::gap);
    QWidget* bar = inColumn({editing, painting, checking});

    const auto refresh = [=, &session = workspace.session, &options, &wires] {
        editing->setVisible(session.editsMesh());
        painting->setVisible(session.paintsMesh());
        const Object* painted = session.document().objects.find(session.focus().work.joint);
        joint->setVisible(painted != nullptr);
        joint->setText(
            painted ? plainCaption(joint->fontMetrics().elidedText(toQt(painted->name), Qt::ElideMiddle, 110)) : "");
        checking->setVisible(options.checkMesh);
        radius->setEnabled(options.spread.falloff != Falloff::None);
        report->setText(options.checkMesh ? wires.report() : "");
        shape->setText(captionOfEditedShape(session, shape->fontMetrics()));
    };
    workspace.session.watch(bar, Change::Document | Change::Objects | Change::Mode, refresh);
    for (const char* id : {"mesh.check", "soft.off"}) {
        QObject::connect(actions.action(id), &QAction::toggled, bar, refresh, Qt::QueuedConnection);
    }
    return bar;
}

} // namespace inbetween

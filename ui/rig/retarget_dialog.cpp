#include "ui/rig/retarget_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace inbetween {

void showRetargetDialog(QWidget& parent, EditorSession& session, const Retarget& proposed) {
    const ObjectId character = proposed.object;
    const SourceMotion& motion = proposed.source.value();
    if (!rootJointOf(session.document(), character)) {
        return;
    }
    const Character own(session.document(), session.request(), character);
    const Document& source = motion.document;
    const Character& other = motion.actor;
    const auto match = std::make_shared<JointMatch>(matchJoints(own, other));

    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(uiText("Retarget motion"));
    QStringList names;
    std::ranges::transform(source.clips, std::back_inserter(names), [](const Clip& clip) { return toQt(clip.name); });
    QComboBox* clips = comboBox(names, [](int) {});
    clips->setAccessibleName(uiText("Motion"));
    clips->setCurrentIndex(static_cast<int>(source.findClip(motion.clip) - source.clips.data()));

    auto* list = new QWidget;
    auto* rows = new QFormLayout(list);
    names = {uiText("None")};
    std::ranges::transform(other.shape, std::back_inserter(names),
                           [](const RestJoint& joint) { return toQt(joint.name); });
    for (std::size_t joint = 0; joint < own.shape.size(); ++joint) {
        QComboBox* box = comboBox(names, [match, joint](int index) {
            (*match)[joint] = index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt;
        });
        box->setAccessibleName(toQt(own.shape[joint].name));
        box->setCurrentIndex(static_cast<int>((*match)[joint].value_or(SIZE_MAX) + 1));
        rows->addRow(plainLabel(box->accessibleName()), box);
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(list);
    scroller->setWidgetResizable(true);

    QPushButton* confirm = pushButton(uiText("Retarget"), [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    auto* form = new QFormLayout(dialog);
    form->addRow(uiText("Motion"), clips);
    form->addRow(plainLabel(uiText("Each joint of the character follows the one beside it."), "hint"));
    form->addRow(scroller);
    form->addRow(inRow({nullptr, pushButton(uiText("Cancel"), [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::accepted, &session, [=, &session] {
        Retarget chosen = proposed;
        chosen.clip = clips->currentText().toStdString();
        chosen.match = *match;
        session.run({chosen, translate("Retarget motion")},
                    [&session](const Draft&) { session.setClip(session.focus().clip); });
    });
    dialog->resize(440, 560);
    dialog->open();
}

} // namespace inbetween

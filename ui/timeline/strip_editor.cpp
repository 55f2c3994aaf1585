#include "ui/timeline/strip_editor.h"

#include "core/commands/shots/strips.h"
#include "core/edit/shots/strips.h"
#include "ui/curves/curve_field.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QDialog>
#include <QFormLayout>

namespace inbetween {

void openStripEditor(QWidget& parent, EditorSession& session, std::size_t index) {
    auto* dialog = new QDialog(parent.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(uiText("Strip: %1", session.document().clip(session.clip().strips[index].clip).name));
    const int place = static_cast<int>(index);
    auto* speed =
        new NumberField({.unit = " ×", .decimals = 2, .minimum = 1 / Strip::fastest, .maximum = Strip::fastest});
    speed->setAccessibleName(uiText("Speed"));
    connectEdit(*speed, session, [place](double value) {
        return ChangeStrip{ChangeStrip::Action::Speed, place, static_cast<float>(value)};
    });
    auto* fade =
        new NumberField({.unit = uiText(" frames"), .decimals = 0, .step = 0.1, .minimum = 0, .maximum = 1000});
    fade->setAccessibleName(uiText("Fade"));
    connectEdit(*fade, session, [place](double value) {
        return ChangeStrip{ChangeStrip::Action::Fade, place, static_cast<float>(value)};
    });
    const auto current = [&session, index] {
        const Strip& strip = session.clip().strips[index];
        return strip.warp ? strip.warp : Shared(evenWarp(strip));
    };
    auto* warp = new CurveField(
        session, current, [place](const Shared<Curve>& curve) { return WarpStrip{.strip = place, .curve = curve}; });
    warp->setAccessibleName(uiText("Time warp"));
    warp->setFixedSize(360, 220);
    QToolButton* shapes = menuButton(uiText("Shape"), uiText("Common time warps"), [&session, place](QMenu& menu) {
        const std::vector<Choice>& choices = findCommand("strip.warp")->schema.find("shape")->choices;
        for (std::size_t shape = 0; shape < choices.size(); ++shape) {
            menu.addAction(uiText(choices[shape].label), [&session, place, shape] {
                session.perform(WarpStrip{place, static_cast<WarpStrip::Shape>(shape)});
            });
        }
    });
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(uiText("Speed"), speed);
    form->addRow(uiText("Fade"), fade);
    form->addRow(uiText("Time warp"), inRow({shapes, nullptr}));
    form->addRow(warp);
    form->addRow(plainLabel(uiText("Across: seconds in the strip. Up: seconds played."), "hint"));
    session.watch(dialog, Change::Document | Change::Clip | Change::Time,
                  [=, &session, clip = session.clip().id, count = session.clip().strips.size(),
                   played = session.clip().strips[index].clip] {
                      const std::vector<Strip>& strips = session.clip().strips;
                      if (session.clip().id != clip || strips.size() != count || strips[index].clip != played) {
                          dialog->close();
                          return;
                      }
                      speed->setValue(std::abs(strips[index].speed));
                      fade->setValue(session.document().rate.frameAt(strips[index].fade));
                      form->setRowVisible(fade, strips[index].mask != 0);
                      warp->refresh(1, strips[index].trim + session.time() - strips[index].start);
                  });
    dialog->show();
}

} // namespace inbetween

#include "ui/curves/curve_editor.h"

#include "core/commands/curves.h"
#include "core/commands/keys.h"
#include "ui/curves/curve_view.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLabel>

namespace inbetween {
namespace {

/// A field that shows a number of the first selected key.
NumberField* leadKeyField(EditorSession& session, const QString& name, const NumberField::Format& format,
                          const std::function<double(const LeadKey&)>& read) {
    auto* field = new NumberField(format);
    field->setAccessibleName(name);
    field->setFixedWidth(64);
    session.watch(field, Change::Keys | Change::Document, [&session, field, read] {
        const std::optional<LeadKey> lead = session.state().leadKey();
        field->setEnabled(lead.has_value());
        field->setValue(lead ? read(*lead) : 0);
    });
    return field;
}

/// That which the first selected curve has, if it has any.
AddNoise noiseFor(const Draft& state) {
    const std::optional<LeadKey> lead = state.leadKey();
    if (!lead) {
        return {};
    }
    const Noise now = lead->curve().noise.value_or(Noise());
    return {static_cast<float>(now.amplitude * state.document.findProperty(lead->address.channel)->displayFactor()),
            now.frequency, now.octaves, lead->curve().noise ? now.seed - lead->address.index : now.seed};
}

QWidget* keyFrameField(EditorSession& session) {
    NumberField* field = leadKeyField(
        session, uiText("Key frame"),
        {.decimals = 2, .step = 0.2, .minimum = -FrameRange::limit, .maximum = FrameRange::limit},
        [&session](const LeadKey&) { return session.document().rate.frameAt(timeSpan(session.keys())->first); });
    field->setToolTip(uiText("The frame of the first selected key. The others move with it"));
    connectEdit(*field, session, [field, &session](double frame) {
        const double first = timeSpan(*session.recordedFocus().keys).value_or(std::pair(0.0, 0.0)).first;
        return MoveKeys{static_cast<float>((field->wasTyped() ? frame : std::round(frame)) -
                                           session.document().rate.frameAt(first))};
    });
    return field;
}

QWidget* keyValueField(EditorSession& session) {
    NumberField* field = leadKeyField(session, uiText("Key value"), {}, [&session](const LeadKey& lead) {
        const float value = lead.track->isRotation()
                                ? keyValues(readableAngles(*lead.track), lead.index)[lead.address.index]
                                : lead.key().value;
        return value * session.document().findProperty(lead.address.channel)->displayFactor();
    });
    field->setToolTip(uiText("The value of every selected key"));
    connectEdit(*field, session, [](double value) { return SetKeyValues{static_cast<float>(value)}; });
    return field;
}

} // namespace

QWidget* makeCurveEditor(Workspace& workspace) {
    auto* view = new CurveView(workspace);
    workspace.actions.replace("curve.noise", [&workspace] { workspace.run(noiseFor(workspace.session.state())); });
    const Actions& actions = workspace.actions;
    const auto buttons = [&](const QStringList& ids) {
        QWidget* row = inRow({});
        row->layout()->setSpacing(0);
        row->layout()->setContentsMargins(theme::gap, 0, theme::gap, 0);
        for (const QString& id : ids) {
            row->layout()->addWidget(actions.button(id));
        }
        return row;
    };
    const auto menuOf = [&actions](const QString& text, const QString& tip, const QStringList& ids) {
        return menuButton(text, tip, [&actions, ids](QMenu& menu) { actions.fill(menu, ids); });
    };
    QWidget* bar = inRow(
        {plainLabel(uiText("Frame"), "hint"), keyFrameField(workspace.session), plainLabel(uiText("Value"), "hint"),
         keyValueField(workspace.session),
         buttons({"tangent.auto", "tangent.smooth", "tangent.flat", "tangent.linear", "span.stepped", "tangent.aligned",
                  "tangent.broken", "handle.weighted"}),
         menuOf(uiText("Ease"), uiText("Easing of the spans after the selected keys"), {"easing.", "-", "easingSide."}),
         menuOf(uiText("Repeat"), uiText("What the curves do beyond their keys"), {"after.", "-", "before."}),
         menuOf(uiText("Tools"), uiText("Curve tools"), {"key.insert", "keys.", "-", "curve."}), nullptr,
         buttons({"ghost.show", "ghost.pin", "ghost.swap"}),
         buttons({"plot.normalise", "plot.frameKeys", "plot.frameAll"})},
        theme::gap);
    view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    return inColumn({view, bar});
}

} // namespace inbetween

#include "ui/state/workspace.h"

#include "core/features/framework/catalogue.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

namespace inbetween {

Workspace::Workspace() {
    for (const Command& command : commandTable()) {
        if (command.hasMenuEntry) {
            addAction(toQt(command.id), command);
        }
    }
    addSharedActions();
    scripts.interpreter.onPrint = [this] { emit session.printed(); };
    actions.add({"edit.repeat",
                 uiText("Repeat the last command"),
                 {},
                 [this] { run(*session.lastCommand()); },
                 [this] { return session.lastCommand() && !session.obstacleTo(*session.lastCommand()->command); },
                 {},
                 uiText("There is no last command, or it does not apply to the selection.")});
}

// A script's thread uses the session, so it must end first.
Workspace::~Workspace() {
    qDeleteAll(session.findChildren<Job*>(Qt::FindDirectChildrenOnly));
}

void Workspace::addAction(const QString& id, const Command& command, const std::function<bool()>& isMeant) {
    const std::function<bool()> checked = [this, &command] { return command.isChecked(session.state()); };
    actions.add({id, uiText(command.label), toQt(command.icon),
                 [this, &command] {
                     run(Invocation(command), [this, before = session.document()](const Draft& draft) {
                         openPanelsOfNewFeatures(before, draft.document);
                     });
                 },
                 [this, &command, isMeant] {
                     return (!isMeant || isMeant()) && command.appliesTo(session.state(), session.index());
                 },
                 command.isChecked ? checked : nullptr,
                 command.needs.reason ? uiText(command.needs.reason) : QString()});
    actions.action(id)->setWhatsThis(uiText(command.description));
    actions.action(id)->setData(toQt(command.group));
}

void Workspace::openPanelsOfNewFeatures(const Document& before, const Document& after) const {
    after.objects.forEachChangeSince(before.objects, [this](ObjectId, const Object* then, const Object* now) {
        for (const Feature& feature : now ? std::span(now->features) : std::span<const Feature>()) {
            const QString panel = toQt(typeOf(feature).presentation.panel);
            if (!panel.isEmpty() && !(then && then->feature(feature.id)) && !actions.action(panel)->isChecked()) {
                actions.action(panel)->trigger();
            }
        }
    });
}

void Workspace::addSharedActions() {
    const auto onKeys = [this] { return session.mode().subject == Subject::Keys; };
    const auto onObjects = [this] { return session.mode().subject == Subject::Objects; };
    for (const std::string verb : {"copy", "paste", "duplicate", "delete"}) {
        const QString id = "edit." + toQt(verb);
        const bool follows = verb != "paste"; // What was copied decides that.
        addAction(id, *findCommand("keys." + verb), [=] { return !follows || onKeys(); });
        if (verb == "delete") {
            addAction(id, *findCommand("point.delete"), onObjects);
            addAction(id, *findCommand("meshEdit.delete"), onObjects);
        }
        addAction(id, *findCommand("object." + verb),
                  [=, this] { return !follows || (onObjects() && (verb != "delete" || !session.editsMesh())); });
    }
}

Invocation Workspace::supplied(Invocation invocation) const {
    if (const auto supplier = suppliers_.find(invocation.command->type); supplier != suppliers_.end()) {
        supplier->second(invocation);
    }
    return invocation;
}

void Workspace::run(Invocation invocation, AfterCommand then) {
    scripts.interpreter.setSources(session.sources());
    session.run(supplied(std::move(invocation)), std::move(then));
}

void Workspace::askNameFirst(const QString& id, QWidget& parent, const std::function<QString()>& suggest,
                             const AfterCommand& then) {
    const auto ask = [=, this, &parent, title = actions.action(id)->text()] {
        askText(parent.window(), title, suggest(),
                [=, this](const QString& name) { run(invocationOf(id, "name", name.toStdString()), then); });
    };
    actions.replace(id, ask, true);
}

Invocation invocationOf(const QString& id, std::string_view key, const Value& value) {
    Invocation invocation(*findCommand(id.toStdString()));
    invocation.arguments = invocation.arguments.with(*invocation.command->schema.find(key), value);
    return invocation;
}

} // namespace inbetween

#include "core/base/files.h"
#include "core/features/framework/catalogue.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBrowser>

namespace inbetween {
namespace {

QString tableRow(QStringList cells) {
    return "| " + cells.replaceInStrings("|", "\\|").join(" | ") + " |\n";
}

QString amountOf(const Property& property, float number) {
    return shortNumber(number * property.displayFactor()) + unitSuffixes.at(static_cast<std::size_t>(property.unit));
}

QString valuesOf(const Property& property) {
    QStringList choices;
    std::ranges::transform(property.choices, std::back_inserter(choices), toQt, &Choice::label);
    if (!choices.empty() || property.is<bool>()) {
        return choices.empty() ? "On or off" : choices.join(", ");
    }
    if (property.minimum == -Property::largest) {
        return {};
    }
    return amountOf(property, property.minimum) +
           (property.maximum == Property::largest ? " or more" : " to " + amountOf(property, property.maximum));
}

QString argumentsOf(const Schema& schema) {
    QStringList keys;
    std::ranges::transform(schema.properties, std::back_inserter(keys),
                           [](const Property& property) { return "`" + toQt(property.key) + "`"; });
    return keys.join(", ");
}

QString commandsText() {
    QStringList rows;
    for (const Command& command : commandTable()) {
        rows << tableRow({"`" + toQt(command.id) + "`", toQt(command.label), toQt(command.description),
                          argumentsOf(command.schema)});
    }
    rows.sort();
    return "\n## Commands\n\nThe [command line](command-line.md#edit) takes the id. `inbetween commands` describes "
           "each argument.\n\n"
           "| Id | Name | Does | Arguments |\n|---|---|---|---|\n" +
           rows.join("");
}

QString referenceText(const Actions& actions) {
    QString text =
        "# Features and shortcuts\n\nThis page is generated from the program's own tables. **Edit > Keyboard "
        "shortcuts** changes any key.\n\n## Shortcuts\n\n| Command | Blender set | Maya set |\n|---|---|---|\n";
    const Keymap blender;
    Keymap maya;
    maya.setFlavour(Flavour::Maya);
    QStringList rows;
    for (const QAction* action : actions.all()) {
        const auto keys = [&](const Keymap& keymap) {
            return QKeySequence::listToString(keymap.keysFor(action->objectName())).replace("; ", " or ");
        };
        if (!(keys(blender) + keys(maya)).isEmpty()) {
            rows << tableRow({action->text().remove("…"), keys(blender), keys(maya)});
        }
    }
    rows.sort();
    text += rows.join("");
    text += commandsText();

    std::multimap<std::string_view, const Schema*> schemas;
    for (const FeatureType& type : featureTypes()) {
        schemas.emplace(type.schema->label, type.schema);
    }
    for (const auto& [label, schema] : schemas) {
        rows.clear();
        for (const Property& property : schema->properties) {
            if (property.listed) {
                rows << tableRow(
                    {toQt(property.label) + (property.keyable() ? " ◆" : ""), toQt(property.tip), valuesOf(property)});
            }
        }
        text += rows.empty() ? ""
                             : "\n## " + toQt(label) +
                                   "\n\n| Setting (◆ takes keys) | Meaning | Values |\n|---|---|---|\n" + rows.join("");
    }
    return text;
}

} // namespace

TEST_CASE_METHOD(Desk, "the reference page is what the schemas and keymaps give") {
    const std::string expected = referenceText(workspace.actions).toStdString();
    const std::filesystem::path fresh = programPath().parent_path().parent_path() / "reference.md";
    writeFileAtomically(fresh, expected);
    INFO("Copy " << fresh << " to docs/");
    CHECK((readFile(sourcePath("docs/reference.md")) == expected));
}

TEST_CASE_METHOD(Desk, "Help reaches each page of the manual") {
    hands::menu({"Help", "Features and shortcuts"});
    auto& contents = dynamic_cast<QListWidget&>(hands::widget("Contents"));
    const auto& page = dynamic_cast<QTextBrowser&>(hands::widget("Page"));
    CHECK(contents.currentItem()->text() == "Features and shortcuts");
    QStringList listed;
    for (int row = 0; row < contents.count(); ++row) {
        contents.scrollToItem(contents.item(row));
        hands::click(*contents.viewport(), contents.visualItemRect(contents.item(row)).center());
        CHECK_FALSE(contents.item(row)->text().isEmpty());
        CHECK(page.toPlainText().startsWith(contents.item(row)->text()));
        listed << page.source().fileName();
    }
    const QString firstPage = toQt(readFile(sourcePath("docs/manual.md")));
    for (const auto& link : QRegularExpression(R"(\]\(([\w-]+\.md))").globalMatch(firstPage)) {
        INFO(link.captured(1).toStdString());
        CHECK(listed.contains(link.captured(1)));
    }
}

TEST_CASE("every link and picture in the docs leads somewhere") {
    const QDir docs(pathText(sourcePath("docs")));
    for (const QString& name : docs.entryList({"*.md"})) {
        const QString text = toQt(readFile(docs.filePath(name).toStdString()));
        for (const auto& link : QRegularExpression(R"(\]\(([^#):]+)[#)])").globalMatch(text)) {
            INFO((name + " links to " + link.captured(1)).toStdString());
            CHECK(docs.exists(link.captured(1)));
        }
    }
}

} // namespace inbetween

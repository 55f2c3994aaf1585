#include "ui/face/lip_sync_dialog.h"

#include "core/commands/face/speech.h"
#include "core/commands/shots/sounds.h"
#include "ui/editing/media.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_box.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace inbetween {
namespace {

/// What was last typed for each sound, which a refusal would otherwise lose.
using TypedWords = std::shared_ptr<std::map<Revision, QString>>;

void askForWords(EditorSession& session, QWidget& window, const TypedWords& typed) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(uiText("Lip sync"));
    auto* words = new TextBox;
    words->setAccessibleName(uiText("Words"));
    words->setPlaceholderText(uiText("What is said, in English. It makes the lips far more exact"));
    words->setTabChangesFocus(true);
    const std::vector<Sound> sounds = session.clip().sounds;
    QStringList names;
    std::ranges::transform(sounds, std::back_inserter(names), [](const Sound& own) { return toQt(own.name); });
    const auto showWords = [=](int place) {
        const auto last = typed->find(sounds.at(place).file.revision());
        words->setPlainText(last == typed->end() ? toQt(sounds.at(place).speech.transcript) : last->second);
    };
    QComboBox* sound = comboBox(names, showWords);
    sound->setAccessibleName(uiText("Sound"));
    sound->setCurrentIndex(static_cast<int>(soundAtPlayhead(session.state())));
    showWords(sound->currentIndex());
    QComboBox* language = comboBox({uiText("Automatic"), uiText("English"), uiText("Any other")}, [words](int chosen) {
        words->setEnabled(static_cast<LipSync::Method>(chosen) != LipSync::Method::Spectrum);
    });
    language->setAccessibleName(uiText("Language"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(uiText("Key the lips"));
    auto* form = new QFormLayout(dialog);
    form->addRow(uiText("Sound"), sound);
    form->addRow(uiText("Language"), language);
    form->addRow(uiText("Words"), words);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &session, [=, &session] {
        (*typed)[sounds.at(sound->currentIndex()).file.revision()] = words->toPlainText();
        session.run(LipSync{{},
                            sound->currentIndex(),
                            words->toPlainText().trimmed().toStdString(),
                            static_cast<LipSync::Method>(language->currentIndex())});
    });
    dialog->resize(440, 240);
    words->setFocus();
    dialog->open();
}

} // namespace

void addLipSyncDialog(Workspace& workspace, QWidget& window) {
    EditorSession& session = workspace.session;
    const auto typed = std::make_shared<TypedWords::element_type>();
    workspace.actions.replace(
        "face.lipSync", [&session, &window, typed] { askForWords(session, window, typed); }, true);
    workspace.actions.add({"face.lipSync", {}, {}, [&session, &window, typed] {
                               askForSound(&window, [&session, &window, typed](const QString& path) {
                                   session.run(AddSound{path.toStdString()}, [&session, &window, typed](const Draft&) {
                                       askForWords(session, window, typed);
                                   });
                               });
                           }});
}

} // namespace inbetween

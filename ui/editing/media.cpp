#include "ui/editing/media.h"

#include "core/commands/objects.h"
#include "core/commands/shots/sounds.h"
#include "core/io/frames/media.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QFileInfo>

namespace inbetween {
namespace {

void readInBackground(EditorSession& session, const QString& path, Job::Work work) {
    auto* job = new Job(&session, std::move(work));
    QObject::connect(job, &Job::failed, &session, &EditorSession::refused);
    emit session.began(job, uiText("Reading %1", QFileInfo(path).fileName()));
}

} // namespace

QStringList soundPatterns() {
    return {"*.wav", "*.mp3", "*.ogg", "*.opus", "*.flac", "*.m4a", "*.aac", "*.aif", "*.aiff"};
}

QStringList footagePatterns() {
    return {"*.png", "*.jpg", "*.jpeg", "*.webp", "*.tga", "*.bmp", "*.gif", "*.mp4",
            "*.mov", "*.m4v", "*.mkv",  "*.webm", "*.avi", "*.mts", "*.exr"};
}

void askForSound(QWidget* parent, const std::function<void(QString)>& onAnswer) {
    askFileToOpen(parent, uiText("Choose a sound"), uiText("Sounds (%1);;All files (*)", soundPatterns().join(' ')),
                  onAnswer);
}

void askForFootage(QWidget* parent, const std::function<void(QString)>& onAnswer) {
    askFileToOpen(parent, uiText("Choose a picture or video"),
                  uiText("Pictures and videos (%1);;All files (*)", footagePatterns().join(' ')), onAnswer);
}

void askForMeasuredTable(QWidget* parent, const std::function<void(QString)>& onAnswer) {
    askFileToOpen(parent, uiText("Choose a measured material"), fileFilter(uiText("MERL tables"), {".binary"}),
                  onAnswer);
}

void addSound(EditorSession& session, const QString& path, bool inSequence) {
    readInBackground(session, path, [&session, path, inSequence](Progress& progress) -> std::function<void()> {
        const Sound sound = readSound(path.toStdString(), progress);
        return
            [&session, path, sound, inSequence] { session.perform(AddSound{path.toStdString(), sound, inSequence}); };
    });
}

void withFootage(EditorSession& session, const QString& path, const std::function<void(const Shared<Footage>&)>& use) {
    readInBackground(
        session, path,
        [&session, path, use, rate = session.document().rate](Progress& progress) -> std::function<void()> {
            Warnings warnings;
            const Shared<Footage> footage = readFootage(path.toStdString(), rate, progress, warnings);
            return [&session, use, footage, warnings] {
                use(footage);
                for (const std::string& warning : warnings) {
                    emit session.noticed(toQt(warning));
                }
            };
        });
}

void addReference(EditorSession& session, const QString& path) {
    withFootage(session, path, [&session, path](const Shared<Footage>& footage) {
        session.perform(AddImagePlane{path.toStdString(), footage});
    });
}

} // namespace inbetween

#include "ui/window/files/recovery_keeper.h"

#include "core/base/files.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QDateTime>
#include <QLocale>
#include <QStandardPaths>
#include <QWidget>

namespace inbetween {
namespace {

QString describeLeftWork(const RecoveryStore& store) {
    const std::filesystem::path file = store.file();
    const auto kept = std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(store.keptAt()));
    const std::optional<FileStamp> stamp = stampOf(file);
    const QString when = QDateTime::fromSecsSinceEpoch(kept).toString(uiText("d MMMM 'at' hh:mm"));
    const QString text =
        file.empty() ? uiText("Inbetween was closed while an untitled project had changes that were not saved. They "
                              "were kept on %1.",
                              when)
                     : uiText("Inbetween was closed while %1 had changes that were not saved. They were kept on %2.",
                              pathText(file), when);
    return stamp && stamp->written > store.keptAt() ? text + ' ' + uiText("The file has been saved since then.") : text;
}

} // namespace

RecoveryKeeper::RecoveryKeeper(EditorSession& session, QWidget& window)
    : QObject(&window), session_(&session), window_(&window) {
    worker_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    delay_.setInterval(200); // A burst of edits is written once.
    connect(&delay_, &QTimer::timeout, this, &RecoveryKeeper::write);
    connect(&session, &EditorSession::changed, this, [this](Change changes) {
        if (overlap(changes, Change::History)) {
            schedule();
        }
    });
}

std::filesystem::path RecoveryKeeper::folder() {
    return (QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/inbetween/recovery")
        .toStdString();
}

void RecoveryKeeper::schedule() {
    if (!delay_.isActive()) {
        delay_.start();
    }
}

void RecoveryKeeper::write() {
    if (worker_.activeThreadCount() > 0) {
        schedule();
        return;
    }
    worker_.start([this, project = SavedProject{session_->history().document(), editorState()}, file = session_->file(),
                   unsaved = session_->modified()] {
        QString failure;
        try {
            if (unsaved) {
                store_ = store_ ? store_ : RecoveryStore::create(folder());
                store_->keep(project, file);
            } else if (store_) {
                store_->discard();
            }
        } catch (const std::exception& error) {
            failure = error.what();
        }
        QMetaObject::invokeMethod(this, [this, failure] {
            if (!std::exchange(isFailing_, !failure.isEmpty()) && isFailing_) {
                showReport(window_, uiText("Your work is not being kept"),
                           uiText("%1\n\nUntil that is mended, a crash would lose what you have not saved.", failure));
            }
        });
    });
}

void RecoveryKeeper::adopt(Store store) {
    release();
    store_ = std::move(store);
    schedule();
}

void RecoveryKeeper::release() {
    delay_.stop();
    worker_.waitForDone();
    if (store_) {
        std::exchange(store_, nullptr)->discard();
    }
}

bool RecoveryKeeper::offer(const std::function<void(const Store&)>& restore) {
    try {
        std::vector<Store> stores = RecoveryStore::claimAbandoned(folder());
        const bool any = !stores.empty();
        offerFrom(std::move(stores), restore);
        return any;
    } catch (const Error& error) {
        emit session_->refused(error.what());
        return true;
    }
}

void RecoveryKeeper::offerFrom(std::vector<Store> stores, const std::function<void(const Store&)>& restore) {
    if (stores.empty()) {
        return;
    }
    const Store store = stores.front();
    stores.erase(stores.begin());
    QString text = describeLeftWork(*store);
    QStringList answers{uiText("Restore"), uiText("Delete them")};
    if (!stores.empty()) {
        text += "\n\n" + toQt(translateCount("File > Recover unsaved work has %1 more project.",
                                             "File > Recover unsaved work has %1 more projects.", stores.size()));
        answers << uiText("Show the next");
    }
    ask(
        window_, uiText("Recover unsaved work"), text, answers,
        [=, this](int answer) {
            if (answer == 0) {
                restore(store);
                return;
            }
            if (answer == 1) {
                store->discard();
            }
            offerFrom(stores, restore);
        },
        uiText("Later"));
}

} // namespace inbetween

#include "ui/window/files/model_exporter.h"

#include "core/base/files.h"
#include "core/io/usd/usd.h"
#include "ui/session/job.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/window/files/model_dialog.h"

#include <QAction>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QSet>
#include <QSettings>

#include <ranges>

namespace inbetween {

namespace {

/// The ways out of a refusal, each as its label and the job that takes it.
std::vector<std::pair<QString, ModelExport>> waysOut(const ModelExport& job,
                                                     std::span<const ExportObstacle> obstacles) {
    ModelExport frozen = job;
    ModelExport fewer = job;
    ModelExport coarser = job;
    ModelExport looser = job;
    ModelExport larger = job;
    float loosest = 0;
    for (const ExportObstacle& obstacle : obstacles) {
        fewer.leftOut.insert(obstacle.object);
        if (obstacle.isSurface) {
            frozen.frozen.insert(obstacle.object);
        }
        if (obstacle.subdivision) {
            coarser.subdivision[obstacle.object] = *obstacle.subdivision;
        }
        if (obstacle.tolerance) {
            std::optional<float>& own = obstacle.isSurface ? looser.surfaceTolerance : looser.tolerance;
            own = std::max(own, obstacle.tolerance);
            loosest = std::max(loosest, *own);
        }
        larger.bakedLimit = std::max(larger.bakedLimit, obstacle.bakedLimit.value_or(0));
    }
    const bool one = obstacles.size() == 1;
    std::vector<std::pair<QString, ModelExport>> ways;
    const auto offer = [&](bool applies, const QString& label, const ModelExport& changed) {
        if (applies) {
            ways.emplace_back(label, changed);
        }
    };
    offer(coarser.subdivision != job.subdivision, uiText("Lower the subdivision"), coarser);
    offer(loosest > 0, uiText("Allow %1", millimetresText(loosest)), looser);
    offer(larger.bakedLimit > job.bakedLimit, uiText("Allow a larger file"), larger);
    offer(frozen.frozen != job.frozen, one ? uiText("Freeze it") : uiText("Freeze them"), frozen);
    offer(fewer.leftOut != job.leftOut, one ? uiText("Leave it out") : uiText("Leave them out"), fewer);
    return ways;
}

class ModelExporter : public QObject {
public:
    ModelExporter(Workspace& workspace, QWidget& window, NotesPanel& notes)
        : QObject(&window), session_(&workspace.session), actions_(&workspace.actions), window_(&window),
          notes_(&notes) {
        actions_->add({"file.exportModel", uiText("Export model…"), {}, [this] {
                           askForModel(*session_, *window_, tried_.value_or(choices_),
                                       [this](const ModelChoices& chosen) { askWhere(tried_.emplace(chosen)); });
                       }});
        actions_->add({"file.exportAgain",
                       uiText("Export again"),
                       {},
                       [this] { exportAgain(); },
                       [this] { return last_.has_value(); },
                       {},
                       uiText("Export a model first.")});
        session_->watch(this, Change::File, [this] {
            const ModelChoices kept =
                session_->file().empty() ? ModelChoices() : QSettings().value(settingsKey()).toMap();
            ModelExport job = jobOf(kept);
            job.path = kept["path"].toString().toStdString();
            remember(kept, job.path.empty() ? std::nullopt : std::optional(job));
        });
        session_->watch(this, Change::History, [this] {
            if (session_->file() != keptFor_) {
                keep();
            }
        });
    }

private:
    QString settingsKey() const {
        return "exports/" +
               QCryptographicHash::hash(pathText(session_->file()).toUtf8(), QCryptographicHash::Sha1).toHex();
    }

    /// For the next time that the project is open.
    void keep() {
        keptFor_ = session_->file();
        if (last_ && !keptFor_.empty()) {
            QSettings().setValue(settingsKey(), choices_);
        }
    }

    void remember(ModelChoices choices, std::optional<ModelExport> job) {
        choices_ = std::move(choices);
        tried_.reset();
        last_ = std::move(job);
        keep();
        actions_->action("file.exportAgain")
            ->setText(last_ ? uiText("Export again to %1", plainCaption(pathText(last_->path.filename())))
                            : uiText("Export again"));
        actions_->refresh();
    }

    /// Completes a name that lacks the format's ending, and asks about the files that will really be written.
    void askWhere(ModelChoices choices) {
        const QString ending = endingOf(choices);
        const QString extension = "." + QFileInfo(ending).suffix();
        QString stem = session_->sources().empty() ? uiText("Untitled")
                                                   : uiText("%1 export", pathText(session_->sources().front().stem()));
        stem = session_->file().empty() ? stem : pathText(session_->file().stem());
        const QString suggestion = last_ && endingOf(choices_) == ending ? pathText(last_->path) : stem + ending;
        askFileName(window_, uiText("Export model"), uiText("Models (*%1)", extension), suggestion,
                    [=, this, document = session_->history().document()](const QString& typed) mutable {
                        const QString bare =
                            typed.chopped(typed.endsWith(extension, Qt::CaseInsensitive) ? extension.size() : 0);
                        const bool lacksNumber = ending != extension && !QFileInfo(typed).fileName().contains('#');
                        const QString whole = bare == typed ? typed + extension : typed;
                        choices["path"] = lacksNumber ? bare + ending : whole;
                        ModelExport job = jobOf(choices);
                        job.path = choices["path"].toString().toStdString();
                        confirmAndWrite(document, choices, job, {});
                    });
    }

    /// `own` are files that an earlier export of this project wrote.
    void confirmAndWrite(const Document& document, const ModelChoices& choices, ModelExport job,
                         const QStringList& own) {
        job.sources = session_->sources();
        QStringList files;
        try {
            for (const std::filesystem::path& file : namedFilesOf(document, job)) {
                std::ranges::for_each(job.sources, std::bind_front(refuseToReplaceSource, file));
                files << pathText(file);
            }
        } catch (const Error& error) {
            showMessage(window_, uiText("Cannot export"), toQt(error.what()));
            return;
        }
        files.removeIf(
            [written = QSet(own.begin(), own.end())](const QString& file) { return written.contains(file); });
        confirmReplacing(window_, uiText("Export model"), files, [=, this] { write(document, choices, job); });
    }

    void exportAgain() {
        const Document& document = session_->history().document();
        ModelExport job = last_.value();
        if (job.clip && !document.findClip(job.clip)) {
            showMessage(window_, uiText("Cannot export"),
                        uiText("The clip that was exported has been deleted. Choose Export model."));
            return;
        }
        job.skeleton = document.objects.find(job.skeleton) ? job.skeleton : ObjectId();
        std::erase_if(job.subdivision, [&](const auto& entry) { return !document.objects.find(entry.first); });
        confirmAndWrite(document, choices_, job, choices_["written"].toStringList());
    }

    void offerWaysOut(const Document& document, const ModelChoices& choices, const ModelExport& job,
                      std::span<const ExportObstacle> obstacles) {
        constexpr std::size_t mostListed = 6;
        QStringList lines{uiText("Nothing was written.")};
        std::ranges::transform(obstacles.first(std::min(obstacles.size(), mostListed)), std::back_inserter(lines),
                               [](const ExportObstacle& obstacle) { return toQt(obstacle.reason); });
        if (obstacles.size() > mostListed) {
            lines << toQt(translateCount("The same goes for %1 more object.", "The same goes for %1 more objects.",
                                         obstacles.size() - mostListed));
        }
        const std::vector<std::pair<QString, ModelExport>> ways = waysOut(job, obstacles);
        const bool offersUsd = findFormat(extensionOf(job.path))->motion == FormatMotion::ManyClips;
        if (ways.empty()) {
            showMessage(window_, uiText("Cannot export"), lines.join("\n\n"));
            return;
        }
        lines << uiText("Your choice changes this export alone, and not the project.");
        QStringList labels;
        std::ranges::copy(std::views::keys(ways), std::back_inserter(labels));
        if (offersUsd) {
            labels << uiText("Export as USD");
        }
        ask(window_, uiText("Cannot export"), lines.join("\n\n"), labels, [=, this](int way) {
            way < std::ssize(ways) ? write(document, choices, ways[way].second)
                                   : writeAsUsd(document, choices, job.path);
        });
    }

    /// It holds any shape as a cache.
    void writeAsUsd(const Document& document, ModelChoices choices, std::filesystem::path path) {
        choices["format"] = toQt(usualUsdExtension.substr(1));
        choices["path"] = pathText(path.replace_extension(usualUsdExtension));
        ModelExport job = jobOf(choices);
        job.path = path;
        confirmAndWrite(document, choices, job, {});
    }

    void write(const Document& document, const ModelChoices& choices, const ModelExport& job) {
        const QString name = pathText(job.path.filename());
        auto* work = new Job(this, [=, this, project = session_->file()](Progress& progress) -> std::function<void()> {
            try {
                QStringList lines;
                std::ranges::transform(exportModel(document, job, progress).lines(), std::back_inserter(lines), toQt);
                QStringList files;
                std::ranges::transform(namedFilesOf(document, job), std::back_inserter(files), pathText);
                lines.prepend(files.size() == 1
                                  ? uiText("Wrote %1", files.front())
                                  : toQt(translateCount("Wrote %2 and %1 more file", "Wrote %2 and %1 more files",
                                                        files.size() - 1, files.front().toStdString())));
                ModelChoices made = choices;
                made["written"] = files;
                return [=, this] {
                    notes_->report(uiText("Exported %1", name), lines);
                    if (project == session_->file()) {
                        remember(made, job);
                    }
                };
            } catch (const ExportRefused& refusal) {
                return [=, this, obstacles = refusal.obstacles] { offerWaysOut(document, choices, job, obstacles); };
            }
        });
        work->holdsUpQuitting = true;
        connect(work, &Job::failed, this,
                [this](const QString& reason) { showMessage(window_, uiText("Cannot export"), reason); });
        emit session_->began(work, uiText("Exporting %1", name));
    }

    EditorSession* session_;
    Actions* actions_;
    QWidget* window_;
    NotesPanel* notes_;
    ModelChoices choices_;
    std::optional<ModelChoices> tried_; ///< Of a later export, which wrote nothing.
    std::optional<ModelExport> last_;   ///< With the ways out that were taken, which the choices lack.
    std::filesystem::path keptFor_;
};

} // namespace

void addModelExport(Workspace& workspace, QWidget& window, NotesPanel& notes) {
    new ModelExporter(workspace, window, notes);
}

} // namespace inbetween

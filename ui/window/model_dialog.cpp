#include "ui/window/model_dialog.h"

#include "core/base/files.h"
#include "core/edit/rig/character.h"
#include "core/io/export/model_export.h"
#include "ui/state/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QPushButton>

#include <ranges>

namespace inbetween {
namespace {

struct ModelFormat {
    const char* label;
    const char* ending;
};

constexpr std::array modelFormats{
    ModelFormat{"glTF, binary (.glb)", ".glb"}, ModelFormat{"glTF, text (.gltf)", ".gltf"},
    ModelFormat{"Skeleton motion (.bvh)", ".bvh"}, ModelFormat{"OBJ of this frame", ".obj"},
    ModelFormat{"OBJ for each frame", "_####.obj"}};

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
    offer(coarser.subdivision != job.subdivision, "Lower the subdivision", coarser);
    offer(loosest > 0, "Allow " + toQt(millimetresText(loosest)), looser);
    offer(larger.bakedLimit > job.bakedLimit, "Allow a larger file", larger);
    offer(frozen.frozen != job.frozen, one ? "Freeze it" : "Freeze them", frozen);
    offer(fewer.leftOut != job.leftOut, one ? "Leave it out" : "Leave them out", fewer);
    return ways;
}

void writeModel(Session& session, QWidget& window, const Document& document, const ModelExport& job);

void offerWaysOut(Session& session, QWidget& window, const Document& document, const ModelExport& job,
                  std::span<const ExportObstacle> obstacles) {
    constexpr std::size_t mostListed = 6;
    QStringList lines{"Nothing was written."};
    std::ranges::transform(obstacles.first(std::min(obstacles.size(), mostListed)), std::back_inserter(lines),
                           [](const ExportObstacle& obstacle) { return toQt(obstacle.reason); });
    if (obstacles.size() > mostListed) {
        lines << "The same goes for " + counted(obstacles.size() - mostListed, "more object") + ".";
    }
    const std::vector<std::pair<QString, ModelExport>> ways = waysOut(job, obstacles);
    if (ways.empty()) {
        showMessage(&window, "Cannot export", lines.join("\n\n"));
        return;
    }
    lines << "Your choice changes this export alone, and not the project.";
    QStringList labels;
    std::ranges::copy(std::views::keys(ways), std::back_inserter(labels));
    ask(&window, "Cannot export", lines.join("\n\n"), labels,
        [&session, &window, document, ways](int way) { writeModel(session, window, document, ways[way].second); });
}

void writeModel(Session& session, QWidget& window, const Document& document, const ModelExport& job) {
    const QString name = pathText(job.path.filename());
    auto* work = new Job(&window, [=, &session, &window](Progress& progress) -> std::function<void()> {
        try {
            QStringList lines{"Wrote " + pathText(job.path)};
            std::ranges::transform(exportModel(document, job, progress).lines(), std::back_inserter(lines), toQt);
            return [&window, name, lines] { showReport(&window, "Exported " + name, lines.join("\n\n")); };
        } catch (const ExportRefused& refusal) {
            return [=, &session, &window, obstacles = refusal.obstacles] {
                offerWaysOut(session, window, document, job, obstacles);
            };
        }
    });
    work->holdsUpQuitting = true;
    QObject::connect(work, &Job::failed, &window,
                     [&window](const QString& reason) { showMessage(&window, "Cannot export", reason); });
    emit session.began(work, "Exporting " + name);
}

/// Completes a name that lacks the format's ending, and asks about the files that will really be written.
void askWhere(Session& session, QWidget& window, const ModelExport& job, const QString& ending) {
    const QString extension = "." + QFileInfo(ending).suffix();
    const QString stem = session.file().empty() ? "Untitled" : pathText(session.file().stem());
    askFileName(&window, "Export model", QString("Models (*%1)").arg(extension), stem + ending,
                [=, &session, &window, document = session.history().document()](const QString& typed) {
                    const QString bare =
                        typed.chopped(typed.endsWith(extension, Qt::CaseInsensitive) ? extension.size() : 0);
                    const bool lacksNumber = ending != extension && !QFileInfo(typed).fileName().contains('#');
                    const QString whole = bare == typed ? typed + extension : typed;
                    ModelExport named = job;
                    named.path = (lacksNumber ? bare + ending : whole).toStdString();
                    QStringList files;
                    std::ranges::transform(namedFilesOf(document, named), std::back_inserter(files), pathText);
                    confirmReplacing(&window, "Export model", files,
                                     [=, &session, &window] { writeModel(session, window, document, named); });
                });
}

void askForModel(Session& session, QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Export model");
    auto* form = new QFormLayout(dialog);
    const auto choice = [form](const QString& label, const QStringList& items) {
        QComboBox* box = comboBox(items, [](int) {});
        box->setAccessibleName(label);
        form->addRow(label, box);
        return box;
    };
    QStringList labels;
    std::ranges::transform(modelFormats, std::back_inserter(labels), &ModelFormat::label);
    QComboBox* format = choice("Format", labels);
    QComboBox* clips = choice("Clips", {"All", "This one"});
    QComboBox* travel = choice("Characters", {"Root motion", "Stay in place"});
    QComboBox* quality = choice("Subdivision", {"Viewport level", "Render level"});
    auto* tolerance = new NumberField({" mm", 2, 0.01, 0.01, 1e6});
    tolerance->setValue(1000 * ModelExport::usualTolerance);
    tolerance->setAccessibleName("Tolerance");
    tolerance->setToolTip("How far baked motion may stray. More gives a smaller file");
    form->addRow("Tolerance", tolerance);
    auto* surfaces = new NumberField({" mm", 2, 0.05, 0.01, 1e6});
    surfaces->setValue(2);
    surfaces->setAccessibleName("Surface tolerance");
    surfaces->setEnabled(false);
    auto* bySize = new QCheckBox("By size");
    bySize->setChecked(true);
    bySize->setToolTip("Each deforming surface may stray 1/500 of its own size");
    QObject::connect(bySize, &QCheckBox::toggled, surfaces, &QWidget::setDisabled);
    QWidget* surfaceRow = inRow({bySize, surfaces});
    form->addRow("Surfaces", surfaceRow);
    auto* fromZero = new QCheckBox("Start each clip at zero");
    fromZero->setChecked(true);
    form->addRow("", fromZero);
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, [=](int index) {
        for (QWidget* forGltf : std::initializer_list<QWidget*>{clips, tolerance, surfaceRow, fromZero}) {
            forGltf->setEnabled(index < 2);
        }
    });
    QPushButton* confirm = pushButton("Export…", [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    form->addRow(inRow({nullptr, pushButton("Cancel", [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::accepted, &window, [=, &session, &window] {
        const ModelFormat& chosen = modelFormats.at(format->currentIndex());
        const int frame = session.document().rate.nearestFrame(session.time());
        ModelExport job{.clip = clips->isEnabled() && clips->currentIndex() == 0 ? ClipId() : session.focus().clip,
                        .fromZero = fromZero->isChecked(),
                        .inPlace = travel->currentIndex() == 1,
                        .quality = static_cast<Quality>(quality->currentIndex()),
                        .skeleton = rootJointOf(session.document(), session.active()),
                        .sources = session.sources()};
        if (chosen.ending == std::string_view(".obj")) {
            job.frames = FrameRange{frame, frame};
        }
        if (const auto metres = static_cast<float>(tolerance->value() / 1000);
            std::abs(metres - ModelExport::usualTolerance) > 1e-7F) {
            job.tolerance = metres;
        }
        if (!bySize->isChecked()) {
            job.surfaceTolerance = static_cast<float>(surfaces->value() / 1000);
        }
        askWhere(session, window, job, chosen.ending);
    });
    dialog->open();
    format->setFocus();
}

} // namespace

void addModelExport(Workspace& workspace, QWidget& window) {
    workspace.commands.add({"file.exportModel", "Export model…", {}, [&] { askForModel(workspace.session, window); }});
}

} // namespace inbetween

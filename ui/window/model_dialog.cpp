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

void writeModel(Session& session, QWidget& window, const ModelExport& job) {
    const QString name = pathText(job.path.filename());
    auto* work = new Job(
        &window,
        [&window, job, name, document = session.history().document()](Progress& progress) -> std::function<void()> {
            QStringList lines{"Wrote " + pathText(job.path)};
            std::ranges::transform(exportModel(document, job, progress).lines(), std::back_inserter(lines), toQt);
            return [&window, name, lines] { showReport(&window, "Exported " + name, lines.join("\n\n")); };
        });
    QObject::connect(work, &Job::failed, &window,
                     [&window](const QString& reason) { showMessage(&window, "Cannot export", reason); });
    emit session.began(work, "Exporting " + name);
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
    auto* tolerance = new NumberField({" mm", 2, 0.01, 0.01, 1000});
    tolerance->setValue(1000 * ModelExport().tolerance);
    tolerance->setToolTip("How far baked motion may stray. More gives a smaller file");
    form->addRow("Tolerance", tolerance);
    auto* fromZero = new QCheckBox("Start each clip at zero");
    fromZero->setChecked(true);
    form->addRow("", fromZero);
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, [=](int index) {
        for (QWidget* forGltf : std::initializer_list<QWidget*>{clips, tolerance, fromZero}) {
            forGltf->setEnabled(index < 2);
        }
    });
    QPushButton* confirm = pushButton("Export…", [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    form->addRow(inRow({nullptr, pushButton("Cancel", [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::accepted, &window, [=, &session, &window] {
        const ModelFormat& chosen = modelFormats.at(format->currentIndex());
        const int frame = session.document().rate.nearestFrame(session.time());
        const ModelExport job{{},
                              clips->isEnabled() && clips->currentIndex() == 0 ? ClipId() : session.focus().clip,
                              chosen.ending == std::string_view(".obj") ? std::optional(FrameRange{frame, frame})
                                                                        : std::nullopt,
                              fromZero->isChecked(),
                              travel->currentIndex() == 1,
                              static_cast<float>(tolerance->value() / 1000),
                              static_cast<Quality>(quality->currentIndex()),
                              rootJointOf(session.document(), session.active())};
        const QString extension = "." + QFileInfo(chosen.ending).suffix();
        const QString stem = session.file().empty() ? "Untitled" : pathText(session.file().stem());
        askFileToSave(&window, "Export model", QString("Models (*%1)").arg(extension), stem + chosen.ending,
                      [=, &session, &window](const QString& path) {
                          ModelExport named = job;
                          const bool whole = path.endsWith(extension, Qt::CaseInsensitive) &&
                                             (extension == chosen.ending || QFileInfo(path).fileName().contains('#'));
                          named.path =
                              (whole ? path
                                     : path.chopped(path.endsWith(extension) ? extension.size() : 0) + chosen.ending)
                                  .toStdString();
                          writeModel(session, window, named);
                      });
    });
    dialog->open();
    format->setFocus();
}

} // namespace

void addModelExport(Workspace& workspace, QWidget& window) {
    workspace.commands.add({"file.exportModel", "Export model…", {}, [&] { askForModel(workspace.session, window); }});
}

} // namespace inbetween

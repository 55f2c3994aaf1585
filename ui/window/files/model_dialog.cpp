#include "ui/window/files/model_dialog.h"

#include "core/edit/rig/character.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace inbetween {

namespace {

/// An entry of the dialog's list. A file format has one more for each engine, and for a sequence of frames.
struct ModelFormat {
    QString key;
    QString label;
    const FileFormat* file;
    FbxPreset preset = fbxPresets.front();
    bool isSequence = false;

    bool hasPresets() const { return !file->presets.empty(); }
    bool hasClips() const { return file->motion == FormatMotion::ManyClips; }
};

std::vector<ModelFormat> modelFormats() {
    std::vector<ModelFormat> entries;
    for (const FileFormat& file : fileFormats()) {
        if (!file.write) {
            continue;
        }
        const QString key = toQt(file.key());
        const QString label = uiText(file.label);
        if (file.motion == FormatMotion::FilePerFrame) {
            entries.push_back({key, uiText("%1 of this frame", label), &file});
            entries.push_back(
                {.key = key + "s", .label = uiText("%1 for each frame", label), .file = &file, .isSequence = true});
        } else {
            entries.push_back({key, uiText("%1 (%2)", label, file.extension), &file});
        }
        for (const FbxPreset& preset : file.presets) {
            if (preset.isForEngine()) {
                entries.push_back({toQt(preset.key), uiText("%1 for %2", label, preset.engine), &file, preset});
            }
        }
    }
    return entries;
}

ModelFormat formatIn(const ModelChoices& choices) {
    const std::vector<ModelFormat> entries = modelFormats();
    const auto found = std::ranges::find(entries, choices["format"].toString(), &ModelFormat::key);
    return found == entries.end() ? entries.front() : *found;
}

QString spaceText(const FbxPreset& preset) {
    const QString unit = preset.isInMetres ? uiText("Metres") : uiText("Centimetres");
    const char* up = preset.hasZUp ? "Z" : "Y";
    return preset.addsRootJoint ? uiText("%1, %2 up, with a root joint", unit, up) : uiText("%1, %2 up", unit, up);
}

} // namespace

void askForModel(const EditorSession& session, QWidget& window, const ModelChoices& earlier,
                 const std::function<void(const ModelChoices&)>& onAnswer) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(uiText("Export model"));
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto choice = [&](const QString& label, const QStringList& items, int index) {
        QComboBox* box = comboBox(items, [](int) {});
        box->setAccessibleName(label);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setCurrentIndex(index);
        form->addRow(label, box);
        return box;
    };
    const std::vector<ModelFormat> entries = modelFormats();
    QStringList labels;
    std::ranges::transform(entries, std::back_inserter(labels), &ModelFormat::label);
    const bool cameFromFbx = std::ranges::any_of(session.document().clips, &Clip::isFromFbx);
    const ModelFormat usual = formatIn(earlier.empty() && cameFromFbx ? ModelChoices{{"format", "fbx"}} : earlier);
    QComboBox* format =
        choice(uiText("Format"), labels,
               static_cast<int>(std::ranges::find(entries, usual.key, &ModelFormat::key) - entries.begin()));
    QLabel* space = plainLabel({}, "hint");
    form->addRow("", space);
    QComboBox* clips =
        choice(uiText("Clips"), {uiText("All, in one file"), uiText("All, a file for each"), uiText("This one")},
               earlier["clips"].toInt());
    QComboBox* keys =
        choice(uiText("Keys"), {uiText("Baked"), uiText("My own")}, earlier.value("keys", cameFromFbx ? 1 : 0).toInt());
    keys->setToolTip(uiText("Baked keys play the same everywhere. Your own stay editable in Maya, 3ds Max and "
                            "MotionBuilder, but Blender straightens their curves"));
    QComboBox* travel =
        choice(uiText("Characters"), {uiText("Root motion"), uiText("Stay in place")}, earlier["inPlace"].toInt());
    QComboBox* quality =
        choice(uiText("Subdivision"), {uiText("Viewport level"), uiText("Render level")}, earlier["quality"].toInt());
    auto* tolerance = new NumberField({" mm", 2, 0.01, 0.01, 1e6});
    tolerance->setValue(earlier.value("tolerance", 1000 * ModelExport::usualTolerance).toDouble());
    tolerance->setAccessibleName(uiText("Tolerance"));
    tolerance->setToolTip(uiText("How far baked motion may stray. More gives a smaller file"));
    form->addRow(uiText("Tolerance"), tolerance);
    auto* surfaces = new NumberField({" mm", 2, 0.05, 0.01, 1e6});
    surfaces->setValue(earlier.value("surfaceTolerance", 2).toDouble());
    surfaces->setAccessibleName(uiText("Surface tolerance"));
    auto* bySize = new QCheckBox(uiText("By size"));
    bySize->setToolTip(uiText("Each deforming surface may stray 1/500 of its own size"));
    QObject::connect(bySize, &QCheckBox::toggled, surfaces, &QWidget::setDisabled);
    bySize->setChecked(earlier.value("bySize", true).toBool());
    QWidget* surfaceRow = inRow({bySize, surfaces});
    form->addRow(uiText("Surfaces"), surfaceRow);
    auto* fromZero = new QCheckBox(uiText("Start each clip at zero"));
    fromZero->setChecked(earlier.value("fromZero", true).toBool());
    form->addRow("", fromZero);

    const auto showFormat = [=] {
        const ModelFormat& chosen = entries.at(format->currentIndex());
        for (QWidget* forClips : std::initializer_list<QWidget*>{clips, tolerance, surfaceRow}) {
            forClips->setEnabled(chosen.hasClips());
        }
        fromZero->setEnabled(chosen.file->holdsClips());
        space->setText(spaceText(chosen.preset));
        form->setRowVisible(space, chosen.hasPresets());
        form->setRowVisible(keys, chosen.hasPresets() && !chosen.preset.isForEngine());
    };
    showFormat();
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, [=](int index) {
        constexpr int thisOne = 2;
        clips->setCurrentIndex(
            clips->currentIndex() == thisOne ? thisOne : static_cast<int>(entries.at(index).preset.clipMark != 0));
        showFormat();
    });
    QPushButton* confirm = pushButton(uiText("Export…"), [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    form->addRow(inRow({nullptr, pushButton(uiText("Cancel"), [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::accepted, &window, [=, &session] {
        onAnswer({{"format", entries.at(format->currentIndex()).key},
                  {"clips", clips->currentIndex()},
                  {"keys", keys->currentIndex()},
                  {"inPlace", travel->currentIndex()},
                  {"quality", quality->currentIndex()},
                  {"tolerance", tolerance->value()},
                  {"surfaceTolerance", surfaces->value()},
                  {"bySize", bySize->isChecked()},
                  {"fromZero", fromZero->isChecked()},
                  {"clip", session.focus().clip.value},
                  {"frame", session.document().rate.nearestFrame(session.time())},
                  {"skeleton", rootJointOf(session.document(), session.active()).value}});
    });
    dialog->open();
    format->setFocus();
}

ModelExport jobOf(const ModelChoices& choices) {
    const ModelFormat format = formatIn(choices);
    const int clips = choices["clips"].toInt();
    ModelExport job{.clip = format.hasClips() && clips < 2 ? ClipId() : ClipId{choices["clip"].toUInt()},
                    .fromZero = choices["fromZero"].toBool(),
                    .inPlace = choices["inPlace"].toInt() == 1,
                    .quality = choices["quality"].toInt() == 1 ? Quality::Render : Quality::Viewport,
                    .skeleton = ObjectId{choices["skeleton"].toUInt()},
                    .preset = format.preset,
                    .filePerClip = clips == 1,
                    .keepsKeys = choices["keys"].toInt() == 1};
    if (format.file->motion == FormatMotion::FilePerFrame && !format.isSequence) {
        job.frames = FrameRange{choices["frame"].toInt(), choices["frame"].toInt()};
    }
    if (const float metres = choices["tolerance"].toFloat() / 1000;
        metres > 0 && std::abs(metres - ModelExport::usualTolerance) > 1e-7F) {
        job.tolerance = metres;
    }
    if (const float metres = choices["surfaceTolerance"].toFloat() / 1000; metres > 0 && !choices["bySize"].toBool()) {
        job.surfaceTolerance = metres;
    }
    return job;
}

QString endingOf(const ModelChoices& choices) {
    const ModelFormat format = formatIn(choices);
    return (format.isSequence ? "_####" : "") + toQt(format.file->extension);
}

} // namespace inbetween

#include "ui/window/files/model_dialog.h"

#include "core/edit/rig/character.h"
#include "ui/session/session.h"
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

struct ModelFormat {
    const char* key;
    const char* label;
    std::string_view ending;
    const FbxPreset* preset = fbxPresets.data();

    bool isFbx() const { return ending == ".fbx"; }
    bool hasClips() const { return isFbx() || ending.starts_with(".gl"); }
};

constexpr std::array modelFormats{ModelFormat{"glb", "glTF, binary (.glb)", ".glb"},
                                  ModelFormat{"gltf", "glTF, text (.gltf)", ".gltf"},
                                  ModelFormat{"fbx", "FBX (.fbx)", ".fbx"},
                                  ModelFormat{"unity", "FBX for Unity", ".fbx", &fbxPresets[1]},
                                  ModelFormat{"unreal", "FBX for Unreal", ".fbx", &fbxPresets[2]},
                                  ModelFormat{"godot", "FBX for Godot", ".fbx", &fbxPresets[3]},
                                  ModelFormat{"bvh", "Skeleton motion (.bvh)", ".bvh"},
                                  ModelFormat{"obj", "OBJ of this frame", ".obj"},
                                  ModelFormat{"objs", "OBJ for each frame", "_####.obj"}};

const ModelFormat& formatIn(const ModelChoices& choices) {
    const auto* found =
        std::ranges::find_if(modelFormats, [&](const ModelFormat& own) { return choices["format"] == own.key; });
    return found == modelFormats.end() ? modelFormats.front() : *found;
}

QString spaceText(const FbxPreset& preset) {
    return QString(preset.isInMetres ? "Metres" : "Centimetres") + (preset.hasZUp ? ", Z up" : ", Y up") +
           (preset.addsRootJoint ? ", with a root joint" : "");
}

} // namespace

void askForModel(const Session& session, QWidget& window, const ModelChoices& earlier,
                 const std::function<void(const ModelChoices&)>& onAnswer) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Export model");
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto choice = [&](const QString& label, const QStringList& items, int index) {
        QComboBox* box = comboBox(items, [](int) {});
        box->setAccessibleName(label);
        box->setCurrentIndex(index);
        form->addRow(label, box);
        return box;
    };
    QStringList labels;
    std::ranges::transform(modelFormats, std::back_inserter(labels), &ModelFormat::label);
    const bool cameFromFbx = std::ranges::any_of(session.document().clips, &Clip::isFromFbx);
    const ModelFormat& usual = formatIn(earlier.empty() && cameFromFbx ? ModelChoices{{"format", "fbx"}} : earlier);
    QComboBox* format = choice("Format", labels, static_cast<int>(&usual - modelFormats.data()));
    QLabel* space = plainLabel({}, "hint");
    form->addRow("", space);
    QComboBox* clips =
        choice("Clips", {"All, in one file", "All, a file for each", "This one"}, earlier["clips"].toInt());
    QComboBox* keys = choice("Keys", {"Baked", "My own"}, earlier.value("keys", cameFromFbx ? 1 : 0).toInt());
    keys->setToolTip("Baked keys play the same everywhere. Your own stay editable in Maya, 3ds Max and MotionBuilder, "
                     "but Blender straightens their curves");
    QComboBox* travel = choice("Characters", {"Root motion", "Stay in place"}, earlier["inPlace"].toInt());
    QComboBox* quality = choice("Subdivision", {"Viewport level", "Render level"}, earlier["quality"].toInt());
    auto* tolerance = new NumberField({" mm", 2, 0.01, 0.01, 1e6});
    tolerance->setValue(earlier.value("tolerance", 1000 * ModelExport::usualTolerance).toDouble());
    tolerance->setAccessibleName("Tolerance");
    tolerance->setToolTip("How far baked motion may stray. More gives a smaller file");
    form->addRow("Tolerance", tolerance);
    auto* surfaces = new NumberField({" mm", 2, 0.05, 0.01, 1e6});
    surfaces->setValue(earlier.value("surfaceTolerance", 2).toDouble());
    surfaces->setAccessibleName("Surface tolerance");
    auto* bySize = new QCheckBox("By size");
    bySize->setToolTip("Each deforming surface may stray 1/500 of its own size");
    QObject::connect(bySize, &QCheckBox::toggled, surfaces, &QWidget::setDisabled);
    bySize->setChecked(earlier.value("bySize", true).toBool());
    QWidget* surfaceRow = inRow({bySize, surfaces});
    form->addRow("Surfaces", surfaceRow);
    auto* fromZero = new QCheckBox("Start each clip at zero");
    fromZero->setChecked(earlier.value("fromZero", true).toBool());
    form->addRow("", fromZero);

    const auto showFormat = [=] {
        const ModelFormat& chosen = modelFormats.at(format->currentIndex());
        for (QWidget* forClips : std::initializer_list<QWidget*>{clips, tolerance, surfaceRow, fromZero}) {
            forClips->setEnabled(chosen.hasClips());
        }
        space->setText(spaceText(*chosen.preset));
        form->setRowVisible(space, chosen.isFbx());
        form->setRowVisible(keys, chosen.isFbx() && !chosen.preset->isForEngine());
    };
    showFormat();
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, [=](int index) {
        constexpr int thisOne = 2;
        clips->setCurrentIndex(clips->currentIndex() == thisOne
                                   ? thisOne
                                   : static_cast<int>(modelFormats.at(index).preset->clipMark != 0));
        showFormat();
    });
    QPushButton* confirm = pushButton("Export…", [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    form->addRow(inRow({nullptr, pushButton("Cancel", [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::accepted, &window, [=, &session] {
        onAnswer({{"format", modelFormats.at(format->currentIndex()).key},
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
    const ModelFormat& format = formatIn(choices);
    const int clips = choices["clips"].toInt();
    ModelExport job{.clip = format.hasClips() && clips < 2 ? ClipId() : ClipId{choices["clip"].toUInt()},
                    .fromZero = choices["fromZero"].toBool(),
                    .inPlace = choices["inPlace"].toInt() == 1,
                    .quality = choices["quality"].toInt() == 1 ? Quality::Render : Quality::Viewport,
                    .skeleton = ObjectId{choices["skeleton"].toUInt()},
                    .preset = *format.preset,
                    .filePerClip = clips == 1,
                    .keepsKeys = choices["keys"].toInt() == 1};
    if (format.ending == ".obj") {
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
    return toQt(formatIn(choices).ending);
}

} // namespace inbetween

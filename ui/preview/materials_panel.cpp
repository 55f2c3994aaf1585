#include "ui/preview/materials_panel.h"

#include "core/commands/looks.h"
#include "core/edit/scene/looks.h"
#include "core/image/tone.h"
#include "core/render/renderer.h"
#include "ui/preview/lobe_plot.h"
#include "ui/session/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/pictures.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QListWidget>
#include <QPixmap>

#include <utility>

namespace inbetween {
namespace {

class PresetList : public QListWidget {
public:
    explicit PresetList(EditorSession& session) {
        setObjectName("material presets");
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setIconSize({side, side});
        setGridSize({side + 2 * theme::gap, side + theme::rowHeight});
        setMinimumHeight(2 * gridSize().height());
        setSelectionMode(NoSelection);
        setFocusPolicy(Qt::NoFocus);
        setUniformItemSizes(true);
        QPixmap blank(side, side);
        blank.fill(theme::raised);
        for (const MaterialPreset& preset : materialPresets()) {
            (new QListWidgetItem(blank, uiText(preset.name), this))
                ->setToolTip(uiText("Click: give this to the selection"));
        }
        connect(this, &QListWidget::itemClicked, this,
                [this, &session](const QListWidgetItem* item) { session.perform(ApplyMaterialPreset{row(item)}); });
    }

protected:
    void showEvent(QShowEvent*) override {
        if (!std::exchange(started_, true)) {
            renderSwatch(0);
        }
    }

private:
    static constexpr int side = 56;

    void renderSwatch(int index) {
        new Job(this,
                [this, index, pixels = qRound(side * devicePixelRatio())](Progress& progress) -> std::function<void()> {
                    const Document scene = swatchScene(materialPresets()[index].material);
                    Evaluator evaluator;
                    const Output output{.width = pixels, .height = pixels, .samples = 64, .denoise = false};
                    const RenderPasses passes = Renderer().render(
                        takeShot(evaluator, scene, {scene.clips.front().id}, output, {}), 0, progress);
                    return [this, index, image = toImage(toDisplay(lightImageOf(passes.light, passes.opacity), {}))] {
                        item(index)->setIcon(QPixmap::fromImage(image));
                        if (index + 1 < count()) {
                            renderSwatch(index + 1);
                        }
                    };
                });
    }

    bool started_ = false;
};

} // namespace

QWidget* makeMaterialsPanel(EditorSession& session) {
    return inColumn({new PresetList(session), new LobePlot(session)});
}

} // namespace inbetween

#include "ui/timeline/key_strip.h"

#include "core/animation/colour_track.h"
#include "ui/session/display.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPixmap>

#include <limits>
#include <ranges>
#include <utility>

namespace inbetween {
namespace {

constexpr int markSize = 13;

struct Column {
    bool key = false;
    bool chosen = false;
    bool flowing = false; ///< Some key here is not stepped.
    bool editable = false;
    KeyPurpose purpose = KeyPurpose::Plain;
    int moving = 0; ///< How many more curves are changing after this column than before it.
};

auto timesOf(const KeyList& keys) {
    return std::views::iota(0, static_cast<int>(keys.size())) |
           std::views::transform([&keys](int index) { return keys.timeAt(index); });
}

/// The columns of a strip, with a few beyond each edge that gather whatever is out of sight.
class Columns {
public:
    Columns(int width, const TimeScale& scale) : scale_(scale), columns_(width + 2 * markSize) {}

    Column& at(double time) {
        const double place =
            std::clamp(scale_.xOf(time) + markSize + 0.5, 0.0, static_cast<double>(columns_.size() - 1));
        return columns_[static_cast<std::size_t>(place)];
    }

    void add(const Track& track, int component) {
        const KeyList& keys = track.curves[component].keys;
        const bool editable = !track.locked && !track.muted;
        const Spread spread = spreadOf(timesOf(keys));
        if (spread == saturated_) {
            return;
        }
        bool saturates = editable;
        Column* before = nullptr;
        forEachColumn(timesOf(keys), [&](Column& column, std::size_t first, std::size_t last) {
            column.key = true;
            column.flowing |=
                keys[first].interpolation != Interpolation::Step || keys[last].interpolation != Interpolation::Step;
            column.editable |= editable;
            column.purpose = column.purpose == KeyPurpose::Plain ? keys[first].purpose : column.purpose;
            const bool moves = before && !isHold(keys[first - 1], keys[first]);
            if (moves) {
                ++before->moving;
                --column.moving;
            }
            saturates = saturates && column.flowing && (moves || !before);
            before = &column;
        });
        saturated_ = saturates && isDense(spread) ? spread : saturated_;
    }

    void choose(std::span<const double> times) {
        if (const Spread spread = spreadOf(times); !isDense(spread) || std::exchange(chosen_, spread) != spread) {
            forEachColumn(times, [](Column& column, std::size_t, std::size_t) { column.chosen = true; });
        }
    }

    std::span<const Column> all() const { return columns_; }

private:
    /// How many times there are, and five of them. A take's curves share theirs, and one that is like the last is
    /// passed over.
    using Spread = std::pair<std::size_t, std::array<double, 5>>;

    template <class Times>
    static Spread spreadOf(const Times& items) {
        Spread spread{items.size(), {}};
        for (std::size_t quarter = 0; quarter < spread.second.size() && !items.empty(); ++quarter) {
            spread.second[quarter] = items[quarter * (items.size() - 1) / 4];
        }
        return spread;
    }
    bool isDense(const Spread& spread) const { return spread.first > 4 * columns_.size(); }

    /// Calls `visit(column, first, last)` for each column that holds any of the items, which are in time order. It
    /// guesses that a column holds as many as the one before, and so reads few of a dense take's.
    template <class Times, class Visit>
    void forEachColumn(const Times& items, Visit&& visit) {
        const auto columnOf = [&](std::size_t index) { return &at(items[index]); };
        const auto seen = std::ranges::lower_bound(items, scale_.timeAt(-markSize)) - items.begin();
        std::size_t count = 1;
        for (std::size_t first = std::max<std::ptrdiff_t>(seen - 1, 0); first < items.size(); first += count) {
            Column* column = columnOf(first);
            count = column == &columns_.back() ? items.size() - first : std::min(count, items.size() - first);
            while (count > 1 && columnOf(first + count - 1) != column) {
                --count;
            }
            while (first + count < items.size() && columnOf(first + count) == column) {
                ++count;
            }
            visit(*column, first, first + count - 1);
        }
    }

    static bool isHold(const Key& from, const Key& to) {
        return from.value == to.value &&
               (from.interpolation != Interpolation::Bezier || (from.out.slope == 0 && to.in.slope == 0));
    }

    TimeScale scale_;
    std::vector<Column> columns_;
    Spread saturated_{}; ///< Of a dense curve that left nothing for others at its times to add.
    Spread chosen_{};
};

/// A diamond, or a square for a stepped key.
const QPixmap& markFor(const Column& column, double ratio) {
    static std::map<std::tuple<QRgb, QRgb, bool, double>, QPixmap> marks;
    const QColor own =
        std::array{theme::text, theme::warning, theme::focus.lighter(120)}.at(static_cast<std::size_t>(column.purpose));
    const QColor plain = column.editable ? own : theme::dimText.darker(130);
    // A selected key keeps its own colour inside an amber rim.
    const bool isRimmed = column.chosen && column.purpose != KeyPurpose::Plain;
    const QColor colour = column.chosen && !isRimmed ? theme::selection : plain;
    const QColor rim = isRimmed ? theme::selection : theme::well;
    QPixmap& mark = marks[{colour.rgb(), rim.rgb(), column.flowing, ratio}];
    if (mark.isNull()) {
        mark = QPixmap(QSize(markSize, markSize) * ratio);
        mark.setDevicePixelRatio(ratio);
        mark.fill(Qt::transparent);
        QPainter painter(&mark);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(markSize / 2.0, markSize / 2.0);
        painter.rotate(column.flowing ? 45 : 0);
        painter.setPen(QPen(rim, isRimmed ? 2 : 1));
        painter.setBrush(colour);
        painter.drawRect(QRectF(-4.2, -4.2, 8.4, 8.4));
    }
    return mark;
}

} // namespace

void paintKeyStrip(QPainter& painter, const QRect& area, const ChannelRow& row, const KeySelection& selection,
                   const TimeScale& scale) {
    Columns columns(area.width(), scale);
    const Channel* searched = nullptr;
    auto chosen = selection.end();
    row.forEachCurve([&](const Channel& channel, const Track& track, int component) {
        columns.add(track, component);
        chosen = std::exchange(searched, &channel) == &channel ? chosen : selection.find(channel);
        if (chosen != selection.end()) {
            columns.choose(chosen->second[component]);
        }
    });

    const int middle = area.center().y();
    std::vector<std::pair<int, const Column*>> marks;
    int moving = 0;
    for (int x = -markSize; const Column& column : columns.all()) {
        if (column.key && !marks.empty() && moving == 0) {
            const bool both = column.chosen && marks.back().second->chosen;
            painter.fillRect(marks.back().first, middle - 3, x - marks.back().first, 7,
                             theme::faded(both ? theme::selection : theme::text, 0.4F));
        }
        if (column.key) {
            marks.emplace_back(x, &column);
        }
        moving += column.moving;
        ++x;
    }
    int last = std::numeric_limits<int>::min();
    for (const bool chosenOnes : {false, true}) {
        for (const auto& [x, column] : marks) {
            if (column->chosen == chosenOnes && (x < last || x > last + 2)) { // Closer ones would be hidden.
                painter.drawPixmap(x - markSize / 2, middle - markSize / 2,
                                   markFor(*column, painter.device()->devicePixelRatio()));
                last = x;
            }
        }
    }
}

void paintColourBand(QPainter& painter, const QRect& area, const Track& track, const TimeScale& scale) {
    for (int x = 0; x < area.width(); x += 2) {
        painter.fillRect(x, area.top() + 2, 2, area.height() - 4,
                         toDisplayColour(sampleColour(track, scale.timeAt(x + 1), {})));
    }
}

std::optional<double> keyNear(const ChannelRow& row, const TimeScale& scale, double x) {
    std::optional<double> found;
    double nearest = markSize / 2.0;
    row.forEachCurve([&](const Channel&, const Track& track, int component) {
        const KeyList& keys = track.curves[component].keys;
        const std::size_t span = spanAt(keys, scale.timeAt(x));
        for (std::size_t index = span; index < std::min(span + 2, keys.size()); ++index) {
            if (const double distance = std::abs(scale.xOf(keys[index].time) - x); distance < nearest) {
                nearest = distance;
                found = keys[index].time;
            }
        }
    });
    return found;
}

} // namespace inbetween

#include "app/panels/devices/compare_view.hpp"

#include <QPushButton>

#include "app/charts/chart.hpp"
#include "app/widgets/images.hpp"
#include "app/widgets/job_bar.hpp"
#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"
#include "core/colour/device_colours.hpp"

namespace mandelscope {
namespace {

enum class Measure : std::uint8_t { SpeedUp, Time, Efficiency };

constexpr QSize ownershipMapSize(40, 22);

QPixmap thumbnailOf(const Grid<std::int32_t>& owners) {
    PixelGrid pixels(owners.size());
    std::ranges::transform(owners.cells(), pixels.cells().begin(), deviceColour);
    return QPixmap::fromImage(imageOver(pixels).copy());
}

Chart::Bar barFor(const Contender& contender, Measure measure, const Workspace& workspace) {
    const QString roughly = contender.estimated ? "≈" : "";
    const QString time = roughly + durationText(contender.time);
    Chart::Bar bar{qString(contender.name), contender.speedUp, seriesColour(0),
                   QStringLiteral("%1×  %2").arg(
                       QLocale().toString(contender.speedUp, 'f', contender.speedUp < 0.01 ? 4 : 2), time)};
    if (measure == Measure::Time) bar = {bar.label, inMilliseconds(contender.time), bar.colour, time};
    if (measure == Measure::Efficiency)
        bar = {bar.label, 100 * contender.efficiency, bar.colour,
               contender.efficiency > 0 ? percentText(contender.efficiency) : ""};
    if (contender.kind == Contender::Kind::HostLoop) bar.colour = mutedColour();
    if (contender.kind == Contender::Kind::DeviceAlone) {
        bar.label = workspace.deviceLabel(contender.device);
        bar.colour = colourOfDevice(contender.device);
    }
    return bar;
}

}  // namespace

CompareView::CompareView(Workspace& workspace)
    : workspace_(workspace),
      bridge_(workspace.engine(), "compare", Priority::Panel, this),
      measure_(new QComboBox),
      verdict_(mutedLabel(tr("Times this view on each device alone, under every strategy, and in plain loops "
                             "on the host. Slow a device down first to see why equal slices lose."))),
      chart_(new Chart(workspace, {}, {})) {
    auto* start = new QPushButton(tr("Compare"));
    start->setObjectName("compare");
    verdict_->setObjectName("verdict");
    measure_->addItems({tr("speed-up"), tr("frame time"), tr("efficiency")});
    measure_->setAccessibleName(tr("What the chart shows"));
    auto* row = new QHBoxLayout;
    row->addWidget(headingLabel(tr("Strategies")), 1);
    row->addWidget(measure_);
    row->addWidget(start);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(new JobBar(bridge_));
    column->addWidget(verdict_);
    column->addWidget(chart_, 1);
    column->addStretch();
    chart_->hide();
    measure_->hide();

    connect(start, &QPushButton::clicked, this, &CompareView::compare);
    connect(measure_, &QComboBox::activated, this, [this] { showComparison(comparison_); });
    connect(&workspace, &Workspace::cancelRequested, &bridge_, &Bridge::cancel);
}

void CompareView::compare() {
    const Navigator& navigator = workspace_.navigator();
    const PicturePtr& picture = workspace_.picture();
    const FrameSpec frame{navigator.view(), navigator.size(),
                          navigator.scene().iterations.value_or(picture ? picture->frame.iterations : 1000)};
    // The frame's own work would take the devices away in the middle of a timing.
    workspace_.frames().cancel();
    const auto show = [this](const Comparison& comparison) { showComparison(comparison); };
    bridge_.submit(
        [frame, settings = workspace_.settings(), relay = bridge_.relay<Comparison>(show)](Job& job) {
            return compareSplits(job, frame, settings, std::chrono::seconds(10), relay);
        },
        [this, show](const Comparison& comparison) {
            show(comparison);
            workspace_.redraw();
        });
}

void CompareView::showComparison(const Comparison& comparison) {
    comparison_ = comparison;
    const auto measure = static_cast<Measure>(measure_->currentIndex());
    std::vector<Chart::Bar> bars;
    bars.reserve(comparison_.contenders.size());
    for (const Contender& contender : comparison_.contenders)
        bars.push_back(barFor(contender, measure, workspace_));
    chart_->showBars(bars);
    const std::array labels{tr("speed-up over the best device alone"), tr("frame time (ms)"),
                            tr("of all devices' speed together (%)")};
    chart_->xAxis->setLabel(labels.at(static_cast<std::size_t>(measure)));

    // Each ownership map sits between its row's label and its bar.
    chart_->yAxis->setTickLabelPadding(ownershipMapSize.width() + 10);
    for (double row = 0; const Contender& contender : comparison_.contenders) {
        const double at = row++;
        if (contender.owners.empty()) continue;
        auto* anchor = new QCPItemTracer(chart_);
        anchor->setVisible(false);
        anchor->position->setCoords(0, at);
        auto* map = new QCPItemPixmap(chart_);
        map->setPixmap(thumbnailOf(contender.owners));
        map->setScaled(true, Qt::IgnoreAspectRatio);
        map->setClipToAxisRect(false);
        map->topLeft->setParentAnchor(anchor->position);
        map->bottomRight->setParentAnchor(anchor->position);
        map->topLeft->setCoords(-ownershipMapSize.width() - 5, -ownershipMapSize.height() / 2.0);
        map->bottomRight->setCoords(-5, ownershipMapSize.height() / 2.0);
    }
    chart_->setMinimumHeight(static_cast<int>(bars.size()) * (ownershipMapSize.height() + 3) +
                             3 * fontMetrics().height());
    chart_->show();
    measure_->show();
    verdict_->setForegroundRole(QPalette::WindowText);
    verdict_->setText(tr("At %1 × %2 pixels. %3")
                          .arg(comparison_.size.width)
                          .arg(comparison_.size.height)
                          .arg(qString(comparison_.verdict)));
}

}  // namespace mandelscope

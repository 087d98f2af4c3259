#include "app/panels/profiler/roofline.hpp"

#include "app/widgets/job_bar.hpp"
#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {
namespace {

constexpr double leastIntensity = 0.05;
constexpr double mostIntensity = 1e5;

struct KernelTotal {
    double flops = 0;
    double bytes = 0;
    double seconds = 0;
};

std::map<QString, KernelTotal> kernelsOf(const std::vector<TraceEvent>& events, int device) {
    std::map<QString, KernelTotal> totals;
    for (const TraceEvent& event : events) {
        if (event.lane != device || event.activity != Activity::Kernel) continue;
        KernelTotal& total = totals[qString(event.name) + (event.effort.doubles ? " fp64" : "")];
        total.flops += event.effort.flops;
        total.bytes += event.effort.bytes;
        total.seconds += inSeconds(event.duration());
    }
    std::erase_if(totals, [](const auto& entry) {
        return entry.second.flops <= 0 || entry.second.bytes <= 0 || entry.second.seconds <= 0;
    });
    return totals;
}

}  // namespace

Roofline::Roofline(Workspace& workspace)
    : workspace_(workspace),
      bridge_(workspace.engine(), "ceilings", Priority::Panel, this),
      device_(new QComboBox),
      chart_(new Chart(workspace, tr("FLOP per byte"), tr("GFLOP/s"))) {
    Chart::makeLogarithmic(chart_->xAxis);
    Chart::makeLogarithmic(chart_->yAxis);
    device_->setAccessibleName(tr("Device"));
    auto* side = new QWidget;
    side->setFixedWidth(12 * fontMetrics().height());
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(6, 0, 0, 0);
    column->addWidget(device_);
    column->addWidget(
        mutedLabel(tr("Under the slope, memory limits a kernel; under the flat part, arithmetic.")));
    column->addWidget(new JobBar(bridge_));
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(side);
    row->addWidget(chart_, 1);

    connect(device_, &QComboBox::activated, this, &Roofline::plot);
    connect(&workspace, &Workspace::devicesChanged, this, &Roofline::listDevices);
    listDevices();
}

void Roofline::listDevices() {
    const int chosen = std::max(0, device_->currentIndex());
    device_->clear();
    for (const DeviceStatus& device : workspace_.devices())
        device_->addItem(swatch(colourOfDevice(device.info.index)),
                         workspace_.deviceLabel(device.info.index));
    device_->setCurrentIndex(std::min(chosen, device_->count() - 1));
}

void Roofline::showTrace(std::vector<TraceEvent> events) {
    events_ = std::move(events);
    plot();
}

void Roofline::plot() {
    const int device = device_->currentIndex();
    if (device < 0) return;
    const DeviceStatus& status = workspace_.devices().at(static_cast<std::size_t>(device));
    const auto known = ceilingsByName_.find(status.info.name);
    if (known == ceilingsByName_.end()) {
        if (bridge_.busy() || !status.fault.empty()) return;
        const auto measure = [device](Job& job) {
            job.setStage("Measuring");
            return job.onDevice(device, ceilingsOf);
        };
        bridge_.submit(measure, [this, name = status.info.name](const Ceilings& ceilings) {
            ceilingsByName_[name] = ceilings;
            plot();
        });
        return;
    }

    const Ceilings& ceilings = known->second;
    const double bandwidth = ceilings.copyBytesPerSecond / 1e9;
    chart_->clear();
    const auto addRoof = [&](const QString& name, double flops, Qt::PenStyle style) {
        const double peak = flops / 1e9;
        QCPGraph* roof = chart_->addLine(
            tr("%1: %2").arg(name, siText(flops, "FLOP/s")), colourOfDevice(device),
            {leastIntensity, peak / bandwidth, mostIntensity}, {leastIntensity * bandwidth, peak, peak});
        roof->setScatterStyle({});
        roof->setPen(QPen(colourOfDevice(device), 1.6, style));
    };
    addRoof("fp32", ceilings.floatFlops, Qt::SolidLine);
    if (ceilings.doubleFlops > 0) addRoof("fp64", ceilings.doubleFlops, Qt::DashLine);
    for (int colour = 0; const auto& [name, total] : kernelsOf(events_, device)) {
        const double intensity = std::clamp(total.flops / total.bytes, leastIntensity, mostIntensity);
        QCPGraph* point =
            chart_->addLine(name, seriesColour(colour++), {intensity}, {total.flops / total.seconds / 1e9});
        point->setLineStyle(QCPGraph::lsNone);
        point->setScatterStyle({QCPScatterStyle::ssDisc, 9});
    }
    chart_->placeLegendBeside();
    chart_->rescaleAxes();
    chart_->yAxis->setRange(chart_->yAxis->range().lower / 2, chart_->yAxis->range().upper * 2);
    chart_->refresh();
}

}  // namespace mandelscope

#include "app/panels/profiler/timeline.hpp"

#include <QToolTip>

#include "app/widgets/text.hpp"
#include "app/widgets/theme.hpp"

namespace mandelscope {
namespace {

QString describeEvent(const TraceEvent& event) {
    QString text = Timeline::tr("%1 (%2): %3")
                       .arg(qString(event.name), qString(nameOf(activityNames, event.activity)),
                            durationText(event.duration()));
    if (event.start > event.queued)
        text += Timeline::tr(", after waiting %1").arg(durationText(event.start - event.queued));
    const double seconds = std::max(inSeconds(event.duration()), 1e-9);
    if (event.effort.flops > 0) text += "\n" + siText(event.effort.flops / seconds, "FLOP/s");
    if (event.activity == Activity::Transfer)
        text += "\n" + siText(event.effort.bytes, "B") + ", " + siText(event.effort.bytes / seconds, "B/s");
    if (event.estimated) text += Timeline::tr("\nEstimated: the driver's time stamps were unusable.");
    return text;
}

QStringList keyNames() {
    return {Timeline::tr("kernel"), Timeline::tr("transfer"),  Timeline::tr("compile"),
            Timeline::tr("host"),   Timeline::tr("simulated"), Timeline::tr("waiting")};
}

}  // namespace

Timeline::Timeline(Workspace& workspace)
    : Chart(workspace, {}, {}),
      owner_(workspace),
      bars_(new TraceBars(xAxis, yAxis)),
      cursor_(new QCPItemStraightLine(this)) {
    setMinimumHeight(70);
    setAccessibleName(tr("Timeline"));
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    axisRect()->setRangeDrag(Qt::Horizontal);
    axisRect()->setRangeZoom(Qt::Horizontal);
    axisRect()->setRangeZoomFactor(0.75);
    yAxis->setTicker(QSharedPointer<QCPAxisTickerText>::create());  // No lanes until there is a trace.
    yAxis->setRangeReversed(true);
    yAxis->setTickLength(0);
    yAxis->grid()->setVisible(false);
    cursor_->setVisible(false);

    class MillisecondTicker final : public QCPAxisTicker {
        QString getTickLabel(double tick, const QLocale& locale, QChar /*format*/,
                             int /*precision*/) override {
            return locale.toString(std::abs(tick) < 1e-9 ? 0 : tick, 'g', 8) + " ms";
        }
    };
    xAxis->setTicker(QSharedPointer<MillisecondTicker>::create());

    const auto pressedAt = std::make_shared<QPointF>();
    connect(this, &QCustomPlot::mousePress, this,
            [pressedAt](const QMouseEvent* press) { *pressedAt = press->position(); });
    connect(this, &QCustomPlot::mouseRelease, this, [this, pressedAt](const QMouseEvent* release) {
        if (release->button() != Qt::LeftButton || (release->position() - *pressedAt).manhattanLength() > 3)
            return;
        const TraceEvent* bar = bars_->eventAt(release->position());
        owner_.selectLease(bar == nullptr ? 0 : bar->lease);
    });
    connect(this, &QCustomPlot::mouseDoubleClick, this, [this] {
        xAxis->setRange(wholeRun_);
        refresh();
    });
    connect(&workspace, &Workspace::displayChanged, this, &Timeline::showSelection);
}

void Timeline::showTrace(std::vector<TraceEvent> events, const RunReport& run) {
    const auto hostRow = static_cast<int>(owner_.devices().size());
    const auto lanes = QSharedPointer<QCPAxisTickerText>::create();
    for (int device = 0; device < hostRow; ++device) lanes->addTick(device, owner_.deviceLabel(device));
    lanes->addTick(hostRow, tr("Host"));
    yAxis->setTicker(lanes);
    yAxis->setRange(-0.5, hostRow + 0.5);

    // The job's earlier steps, such as its preview and its reference orbit, belong in the picture too.
    Instant from = run.start;
    Instant to = run.end;
    for (const TraceEvent& event : events) {
        if (event.job != run.job || event.queued < run.start - 3 * run.wall() ||
            event.queued > run.end + run.wall() / 2)
            continue;
        from = std::min(from, event.queued);
        to = std::max(to, event.end);
    }
    bars_->setEvents(std::move(events), run.start, hostRow);
    const double margin = 0.01 * inMilliseconds(to - from) + 0.001;
    wholeRun_ = {bars_->timeOf(from) - margin, bars_->timeOf(to) + margin};
    xAxis->setRange(wholeRun_);
    refresh();
}

void Timeline::showSelection() {
    const std::optional<Instant> time = owner_.replayTime();
    cursor_->setVisible(time.has_value());
    cursor_->setPen(QPen(palette().text().color(), 2));
    cursor_->point1->setCoords(bars_->timeOf(time.value_or(Instant())), 0);
    cursor_->point2->setCoords(bars_->timeOf(time.value_or(Instant())), 1);

    const LeaseId lease = owner_.selectedLease();
    bars_->setLitLease(lease);
    const auto bar = std::ranges::find(bars_->events(), lease, &TraceEvent::lease);
    if (std::exchange(selected_, lease) != lease && lease != 0 && bar != bars_->events().end() &&
        !xAxis->range().contains(bars_->timeOf(bar->start))) {
        xAxis->setRange(bars_->timeOf(bar->start), xAxis->range().size(), Qt::AlignCenter);
    }
    refresh();
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return Chart::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const TraceEvent* bar = bars_->eventAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        bar == nullptr
            ? tr("Wheel zooms, drag pans, a click lights a bar's tiles, a double click shows the whole run.")
            : Qt::convertFromPlainText(describeEvent(*bar)),
        this);
    return true;
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        xAxis->moveRange(xAxis->range().size() * (key == Qt::Key_Left ? -0.1 : 0.1));
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        xAxis->scaleRange(key == Qt::Key_Minus ? 2 : 0.5);
    } else {
        Chart::keyPressEvent(event);
    }
    refresh();
}

QSize TimelineKey::sizeHint() const {
    return {fontMetrics().horizontalAdvance(keyNames().join("")) + static_cast<int>(keyNames().size()) * 24,
            fontMetrics().height()};
}

void TimelineKey::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(mutedColour());
    int x = 0;
    for (std::size_t index = 0; const QString& name : keyNames()) {
        const bool waiting = index == activityNames.size();
        const Activity activity = waiting ? Activity::Host : activityNames.at(index++).value;
        const int tall = waiting ? 2 : activity == Activity::Transfer ? 6 : 11;
        painter.fillRect(QRect(x, (height() - tall) / 2, 11, tall),
                         TraceBars::brushFor(activity, colourOfDevice(0)));
        painter.drawText(QRect(x + 14, 0, width(), height()), Qt::AlignVCenter, name);
        x += 24 + fontMetrics().horizontalAdvance(name);
    }
}

}  // namespace mandelscope

#include <set>

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QToolButton>

#include "app/panels/devices/compare_view.hpp"
#include "app/panels/profiler/profiler_panel.hpp"
#include "app/panels/profiler/roofline.hpp"
#include "app/panels/profiler/timeline.hpp"
#include "tests/app/program.hpp"
#include "tests/app/window/open_window.hpp"

namespace mandelscope {
namespace {

class DeviceLab : public OpenWindow {
protected:
    void SetUp() override {
        workspace.setStrategy(Strategy::Rows);
        OpenWindow::SetUp();
    }

    std::set<int> owners() {
        std::set<int> devices;
        for (const Tile& tile : workspace.picture()->tiles) devices.insert(tile.device);
        return devices;
    }

    bool showsText(const QString& part) {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(part);
        });
    }
};

TEST_F(DeviceLab, TintsEachSliceInItsDevicesColour) {
    // Inside the cardioid the picture is black, so all colour there is the overlay's.
    navigator.jumpTo(View("-0.1", "0", "0.1"));
    settle();
    const QImage tinted = canvas.grab().toImage();
    EXPECT_NEAR(tinted.pixelColor(30, 30).hue(), colourOfDevice(0).hue(), 3);
    EXPECT_NEAR(tinted.pixelColor(30, canvas.height() - 3).hue(), colourOfDevice(*owners().rbegin()).hue(),
                3);
    QTest::keyClick(&canvas, Qt::Key_O);
    EXPECT_EQ(canvas.grab().toImage().pixelColor(30, 30), QColor(Qt::black));
}

TEST_F(DeviceLab, SwitchesUnplugsAndCutsDevicesWhileRunning) {
    QTest::keyClick(&child<QCheckBox>("enabled", 0), Qt::Key_Space);
    waitUntil([&] { return !owners().contains(0); });
    QTest::keyClick(&child<QCheckBox>("enabled", 0), Qt::Key_Space);
    waitUntil([&] { return owners().contains(0); });

    QTest::mouseClick(&child<QToolButton>("unplug", 1), Qt::LeftButton);
    waitUntil([&] { return showsText("was set aside: it was unplugged (simulated)"); });
    workspace.redraw();
    waitUntil([&] { return !owners().contains(1); });
    QTest::mouseClick(&child<QToolButton>("unplug", 1), Qt::LeftButton);
    waitUntil([&] { return owners().contains(1) && !showsText("was set aside"); });

    const std::size_t before = workspace.devices().size();
    child<QSpinBox>("parts").setValue(1);
    waitUntil(
        [&] { return workspace.devices().size() < before && owners().size() == workspace.devices().size(); });
}

TEST_F(DeviceLab, LinksTilesAndBarsBothWaysAndReplays) {
    auto& timeline = child<Timeline>();
    const LeaseId lease = workspace.picture()->tileAt({40, 40})->lease;
    const auto kernelBar = [&] {
        return std::ranges::find_if(timeline.bars().events(), [&](const TraceEvent& event) {
            return event.lease == lease && event.activity == Activity::Kernel;
        });
    };
    waitUntil([&] { return kernelBar() != timeline.bars().events().end(); });
    const QImage unlit = timeline.toPixmap().toImage();
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, {40, 40});
    EXPECT_EQ(workspace.selectedLease(), lease);
    EXPECT_NE(timeline.toPixmap().toImage(), unlit);

    workspace.selectLease(0);
    const QRgb plain = canvas.grab().toImage().pixel(40, 40);
    timeline.xAxis->setRange(timeline.bars().timeOf(kernelBar()->start),
                             timeline.bars().timeOf(kernelBar()->end));
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, timeline.bars().barOf(*kernelBar()).center().toPoint());
    EXPECT_EQ(workspace.selectedLease(), lease);
    EXPECT_NE(canvas.grab().toImage().pixel(40, 40), plain);

    workspace.selectLease(0);
    QTest::keyClick(&canvas, Qt::Key_R);
    ASSERT_TRUE(workspace.replayTime().has_value());
    EXPECT_NE(canvas.grab().toImage().pixel(40, 40), plain);
}

TEST_F(DeviceLab, ComparesStrategiesAndExportsTracesAndCharts) {
    QTest::mouseClick(&child<QPushButton>("compare"), Qt::LeftButton);
    waitUntil([&] { return !child<CompareView>().comparison().verdict.empty(); });
    EXPECT_EQ(child<CompareView>().findChild<Chart*>()->plottableCount(),
              static_cast<int>(workspace.devices().size() + strategyNames.size() + 2));

    auto& profiler = child<ProfilerPanel>();
    profiler.findChild<QTabWidget*>()->setCurrentWidget(&child<Roofline>());
    Chart& roofline = child<Roofline>().chart();
    waitUntil([&] { return roofline.graphCount() > 2; });

    const QTemporaryDir folder;
    profiler.exportTrace(folder.filePath("t.json"));
    profiler.exportTrace(folder.filePath("t.CSV"));
    roofline.saveAs(folder.filePath("c.pdf"));
    roofline.saveAs(folder.filePath("c.png"));
    waitUntil([&] { return QFile::exists(folder.filePath("c.png")); });
    EXPECT_GT(QJsonDocument::fromJson(contentsOf(folder.filePath("t.json")))["traceEvents"].toArray().size(),
              50);
    EXPECT_TRUE(contentsOf(folder.filePath("t.CSV")).contains(",kernel,\"tuned\","));
    EXPECT_TRUE(contentsOf(folder.filePath("c.pdf")).startsWith("%PDF"));
    EXPECT_EQ(QImage(folder.filePath("c.png")).size(), 2 * roofline.size());
}

}  // namespace
}  // namespace mandelscope

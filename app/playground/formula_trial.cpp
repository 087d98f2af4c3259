#include "app/playground/formula_trial.hpp"

#include "app/files/locations/location_file.hpp"
#include "app/playground/attempt.hpp"
#include "app/playground/child.hpp"
#include "core/fractal/plan/poster.hpp"
#include "core/schedule/engine.hpp"

namespace mandelscope {
namespace {

// A request is one of these and a location. The reply is empty, unless it is the first.
constexpr char anyDeviceMark = 'G';
constexpr char cpuOnlyMark = 'C';

QByteArray drawTrialPicture(const QByteArray& request, const KernelWatch& watch) {
    Poster poster{.size = {64, 48}};
    poster.scene = parsePlace(request.mid(1).toStdString()).scene;
    poster.scene.view = approved(poster.scene.view);
    poster.scene.iterations = 200;
    Engine engine({.cpuParts = 1});
    return engine.await([&](Job& job) {
        const DeviceInfo device = defaultLessonDevice(job.devices(), true);
        if (!device.isCpu() && !request.startsWith(anyDeviceMark)) return QByteArray(1, anyDeviceMark);
        poster.settings.devices = {device.index};
        drawThumbnail(job, poster);
        // Now that all is built, the shorter limit of a running kernel holds.
        watch(true);
        drawThumbnail(job, poster);
        watch(false);
        return QByteArray();
    });
}

}  // namespace

FormulaVerdict tryFormula(const Scene& scene, bool mayUseGpu, const std::stop_token& stop) {
    const QByteArray request =
        (mayUseGpu ? anyDeviceMark : cpuOnlyMark) + QByteArray::fromStdString(locationText(scene));
    try {
        const ChildEnd end = runChild({.subcommand = {"try-formula"}, .request = request}, stop);
        if (!end.reply) return {.faults = {{0, end.detail}}};
        return {.needsGpu = !end.reply->isEmpty()};
    } catch (const std::runtime_error& error) {
        std::vector faults = faultsInLog(error.what());
        if (faults.empty()) faults.push_back({0, error.what()});
        return {faults};
    }
}

void serveFormulaTrial() {
    serveAsChild(drawTrialPicture);
}

}  // namespace mandelscope

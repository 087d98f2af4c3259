#include "app/cli/bench/scenes.hpp"
#include "app/cli/bench/suites.hpp"
#include "core/fractal/plan/renderer.hpp"

namespace mandelscope {
namespace {

void benchScenesOn(Job& job, const Hardware& hardware, int repeat, BenchReport& report) {
    CountGrid counts(benchScenes().front().frame.size);
    const auto measure = [&](const BenchScene& scene, KernelForm kernel, Precision precision, int runs) {
        Renderer renderer;
        const RenderSettings settings{.kernel = kernel, .precision = precision, .devices = hardware.devices};
        renderer.render(job, scene.frame, settings, counts);
        verifyScene(scene, counts);
        return inMilliseconds(
            timeRuns(runs, [&] { return renderer.render(job, scene.frame, settings, counts).run; }).wall);
    };
    const bool cpu = hardware.info.isCpu();
    const int runs = repeat > 0 ? repeat : cpu ? 3 : 15;

    report.section("mandelbrot", hardware.info.model + ", 1920x1080");
    const double plain =
        measure(benchScene("seahorse-1e-9"), KernelForm::Plain, Precision::Auto, cpu ? repeat : runs);
    report.add("P: plain kernel, seahorse-1e-9", plain, "ms");
    for (const BenchScene& scene : benchScenes()) {
        const double time = measure(scene, KernelForm::Tuned, Precision::Auto, runs);
        report.add(scene.name, time, "ms", cpu ? BenchReport::Budget::None : BenchReport::Budget::AtMost,
                   scene.gpuBudget);
        if (cpu)
            report.add(scene.name + ", relative", time / plain, "P", BenchReport::Budget::AtMost,
                       scene.cpuBudget);
        if (resolvesPixels(scene.frame, false)) continue;
        report.add(scene.name + ", floats only", measure(scene, KernelForm::Tuned, Precision::Float, runs),
                   "ms");
    }
}

}  // namespace

void benchMandelbrot(const DeviceOptions& options, BenchReport& report) {
    Session session(options);
    session.await([&](Job& job) {
        for (const Hardware& hardware : hardwareOf(job)) benchScenesOn(job, hardware, options.repeat, report);
    });
    session.finish();
}

}  // namespace mandelscope

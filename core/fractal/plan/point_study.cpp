#include "core/fractal/plan/point_study.hpp"

#include <algorithm>
#include <bit>

#include "core/fractal/field/kernel_interface.hpp"
#include "core/fractal/view/exact.hpp"

namespace mandelscope {

CountGrid renderJulia(Job& job, std::complex<double> c, int side) {
    side = roundUp(side, 16);
    const std::vector<DeviceInfo> devices = job.devices();
    const int strongest = std::ranges::max(devices, {}, &DeviceInfo::computeUnits).index;
    return job.onDevice(strongest, [c, side](Device& device) {
        const int width = device.info().isCpu() ? 16 : 1;
        const Kernel kernel =
            device.kernel({"fractal/julia.cl", "julia", {{"DOUBLES", 0}, {"WIDTH", width}, {"CHANNELS", 0}}});
        const auto pixel = static_cast<float>(juliaSpan / side);
        const float half = static_cast<float>(side) / 2;
        const kernel_interface::Frame<float> frame{
            .right = {pixel, 0}, .down = {0, -pixel}, .centreX = half, .centreY = half, .limit = 400};
        const kernel_interface::Layout layout{.slotWidth = static_cast<std::uint32_t>(side),
                                              .slotHeight = static_cast<std::uint32_t>(side)};
        const kernel_interface::Complex<float> point{static_cast<float>(c.real()),
                                                     static_cast<float>(c.imag())};
        const kernel_interface::Tile tile{{0, 0, side, side}};
        CountGrid counts(tile.rect.size());

        const Buffer tiles = device.scratch("julia tile", sizeof(tile));
        const Buffer output = device.scratch("julia counts", counts.cells().size_bytes());
        const std::size_t group =
            device.info().isCpu() ? 1 : std::bit_floor(std::min<std::size_t>(128, kernel.maxGroupSize));
        device.write(tiles, std::as_bytes(std::span(&tile, 1)));
        device.launch(kernel, LaunchShape::line(tile.rect.area() / static_cast<std::size_t>(width), group),
                      {frame, layout, point, tiles, output});
        device.read(output, std::as_writable_bytes(counts.cells()));
        device.finish();
        return counts;
    });
}

std::vector<std::complex<double>> orbitOfCentre(Job& job, const View& view, std::size_t mostPoints) {
    ExactOrbit orbit(view.exact().re, view.exact().im, bitsFor(view.log2Span()));
    std::vector<std::complex<double>> points;
    while (points.size() < mostPoints && (points.empty() || std::abs(points.back()) < 4)) {
        job.throwIfStopped();
        points.push_back(narrow(orbit.step()));
    }
    return points;
}

}  // namespace mandelscope

#include "core/fractal/plan/poster.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "core/base/parallel.hpp"
#include "core/colour/device_colours.hpp"

namespace mandelscope {
namespace {

using OwnerGrid = Grid<std::int32_t>;

/// Whole rows of the poster, in its pixels.
struct Rows {
    int top = 0;
    int bottom = 0;

    [[nodiscard]] int count() const { return bottom - top; }
    [[nodiscard]] Rows widened(int by, Rows within) const {
        return {std::max(top - by, within.top), std::min(bottom + by, within.bottom)};
    }
    [[nodiscard]] std::vector<Rows> cut(int height) const {
        std::vector<Rows> parts;
        for (int y = top; y < bottom; y += height) parts.push_back({y, std::min(y + height, bottom)});
        return parts;
    }
    /// Where these lie in a grid that holds the rows `held`.
    [[nodiscard]] Rect in(Rows held, int width) const { return {0, top - held.top, width, count()}; }
};

struct Band {
    Rows held;
    CountGrid samples;
    OwnerGrid owners;
};

int rowsHolding(std::size_t samples, const Poster& poster) {
    const std::size_t perRow = Size{poster.size.width, 1}.times(poster.supersample).area();
    return static_cast<int>(std::clamp<std::size_t>(samples / perRow, 1, largestSide));
}

int rowsInBand(const Poster& poster, const PosterOutput& output) {
    if (poster.size.times(poster.supersample).area() <= output.mostSamplesInOneRun) return poster.size.height;
    const int rows = rowsHolding(output.mostSamplesInOneRun / 4, poster);
    return rows > poster.settings.tileSize ? rows - rows % poster.settings.tileSize : rows;
}

// Relief looks at a sample's neighbours.
int overlapOf(const Poster& poster) {
    return poster.scene.look.relief > 0 ? 1 : 0;
}

OwnerGrid ownersOf(const FrameReport& report, Rows held, const Poster& poster) {
    OwnerGrid owners({poster.size.width, held.count()});
    const int n = poster.supersample;
    for (const LeaseRecord& lease : report.run.leases) {
        for (const std::size_t piece : lease.pieces) {
            const Rect& fine = report.tiles[piece].rect;
            const Rect rect{fine.x / n, fine.y / n - held.top, fine.right() / n - fine.x / n,
                            fine.bottom() / n - fine.y / n};
            if (rect.area() > 0) owners.fill(rect, lease.device);
        }
    }
    return owners;
}

Pixel mixed(Pixel under, Pixel over, double amount) {
    const auto channel = [&](unsigned shift) {
        return static_cast<unsigned>(
            std::lround(std::lerp(under >> shift & 0xFFU, over >> shift & 0xFFU, amount)));
    };
    return opaquePixel(channel(16), channel(8), channel(0));
}

// As on screen: strong lines where a device's ground ends, faint ones between its own tiles.
void paintOwners(PixelGrid& pixels, Rows rows, const Band& band, int tileSize) {
    const Size size = band.owners.size();
    const auto ownerAt = [&](int x, int y) {
        return band.owners.at(std::clamp(x, 0, size.width - 1),
                              std::clamp(y - band.held.top, 0, size.height - 1));
    };
    for (int y = rows.top; y < rows.bottom; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int owner = ownerAt(x, y);
            const bool border = ownerAt(x - 1, y) != owner || ownerAt(x + 1, y) != owner ||
                                ownerAt(x, y - 1) != owner || ownerAt(x, y + 1) != owner;
            const bool seam = (x + 1) % tileSize == 0 || (y + 1) % tileSize == 0;
            Pixel& pixel = pixels.at(x, y - rows.top);
            pixel = mixed(pixel, deviceColour(owner), border ? overlayOutline : (seam ? 2 : 1) * overlayTint);
        }
    }
}

PixelGrid paintStrip(Rows strip, const Band& band, const Poster& poster, const ColourMap& colours) {
    const int width = poster.size.width;
    const Rows read = strip.widened(overlapOf(poster), band.held);
    PixelGrid pixels =
        colours.paint(band.samples.view().part(read.in(band.held, width).times(poster.supersample)),
                      poster.size.height, poster.supersample);
    if (read.count() != strip.count()) pixels = PixelGrid(pixels.view().part(strip.in(read, width)));
    if (poster.overlay) paintOwners(pixels, strip, band, poster.settings.tileSize);
    return pixels;
}

void paintBand(Job& job, Rows rows, const Band& band, const Poster& poster, const ColourMap& colours,
               const std::function<void(GridView<Pixel>, Rows)>& deliver) {
    constexpr std::size_t stripsAtOnce = 8;
    const HostSpan span = job.traceHost("colouring and writing");
    const int height = std::max(4, rowsHolding(std::size_t{1} << 18U, poster));
    for (const Rows batch : rows.cut(height * static_cast<int>(stripsAtOnce))) {
        const std::vector<Rows> strips = batch.cut(height);
        std::vector<PixelGrid> painted(strips.size());
        forEachInParallel(strips.size(), stripsAtOnce,
                          [&](std::size_t i) { painted[i] = paintStrip(strips[i], band, poster, colours); });
        for (std::size_t i = 0; i < strips.size(); ++i) {
            job.throwIfStopped();
            deliver(painted[i].view(), strips[i]);
        }
    }
}

FrameReport drawBands(Job& job, Renderer& renderer, const Poster& poster, const Survey& settled,
                      const PosterOutput& output) {
    const FrameSpec frame{poster.scene.view, poster.size.times(poster.supersample), settled.iterations};
    RenderSettings settings = poster.settings;
    settings.tileSize = std::min(largestTile, settings.tileSize * poster.supersample);
    const ColourMap colours(poster.scene.look, settled.range);
    const double computing = output.pixels ? 0.7 : 1;  // Its share of the progress.

    FrameReport whole;
    const Rows all{0, poster.size.height};
    for (const Rows rows : all.cut(rowsInBand(poster, output))) {
        const auto progressAt = [&](double ofBand) {
            return std::lerp(output.progressFrom, output.progressTo,
                             (rows.top + ofBand * rows.count()) / all.count());
        };
        Band band{.held = rows.widened(overlapOf(poster), all)};
        band.samples = CountGrid(Size{poster.size.width, band.held.count()}.times(poster.supersample));
        const FrameReport report = renderer.render(
            job, frame, settings, band.samples, band.held.top * poster.supersample,
            {.label = "export", .progressFrom = progressAt(0), .progressTo = progressAt(computing)});
        whole.run.append(report.run);
        whole.reference += report.reference;
        whole.methods.insert(report.methods.begin(), report.methods.end());

        const Rect wanted = rows.in(band.held, poster.size.width);
        if (output.owners || poster.overlay) band.owners = ownersOf(report, band.held, poster);
        if (output.owners) output.owners(band.owners.view().part(wanted));
        if (output.counts) output.counts(band.samples.view().part(wanted));
        if (!output.pixels) continue;
        paintBand(job, rows, band, poster, colours, [&](GridView<Pixel> pixels, Rows strip) {
            output.pixels(pixels);
            job.setProgress(
                progressAt(std::lerp(computing, 1.0, 1.0 * (strip.bottom - rows.top) / rows.count())));
        });
    }
    return whole;
}

}  // namespace

void checkLimits(const Poster& poster) {
    const auto [width, height] = poster.size;
    if (std::min(width, height) < 1 || std::max(width, height) > largestSide) {
        throw InputError(fmt::format("size {}x{} is outside the limits of 1 to {} pixels a side", width,
                                     height, largestSide));
    }
    if (poster.supersample < 1 || poster.supersample > mostSupersampling) {
        throw InputError(fmt::format("supersampling by {} is outside the limits of 1 to {}",
                                     poster.supersample, mostSupersampling));
    }
    checkLimits({poster.scene.view, poster.size, poster.scene.iterations.value_or(1)}, poster.settings);
}

Survey settle(Job& job, Renderer& renderer, const Poster& poster, bool needsColours) {
    const Scene& scene = poster.scene;
    const bool coloursAreKnown = scene.range && scene.look.mapping != Mapping::Histogram;
    if (scene.iterations && (coloursAreKnown || !needsColours))
        return {*scene.iterations, scene.range.value_or(ColourRange())};

    job.setStage("First pass");
    Survey settled = survey(job, renderer, scene.view, poster.size, scene.iterations, poster.settings);
    if (scene.range)
        settled.range = {scene.range->low, scene.range->scale, scene.range->phase, settled.range.quantiles};
    job.setStage({});
    return settled;
}

FrameReport drawPoster(Job& job, Renderer& renderer, const Poster& poster, const Survey& settled,
                       const PosterOutput& output) {
    if (!output.counts || poster.supersample == 1) return drawBands(job, renderer, poster, settled, output);

    PosterOutput fine = output;
    fine.counts = nullptr;
    fine.progressTo = std::lerp(output.progressFrom, output.progressTo, 0.85);
    FrameReport report = drawBands(job, renderer, poster, settled, fine);
    const Poster plain{.scene = poster.scene, .size = poster.size, .settings = poster.settings};
    const PosterOutput centres{.counts = output.counts,
                               .mostSamplesInOneRun = output.mostSamplesInOneRun,
                               .progressFrom = fine.progressTo,
                               .progressTo = output.progressTo};
    report.reference += drawBands(job, renderer, plain, settled, centres).reference;
    return report;
}

}  // namespace mandelscope

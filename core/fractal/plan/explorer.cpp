#include "core/fractal/plan/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/fractal/shade/reshade.hpp"

namespace mandelscope {
namespace {

constexpr double previewSeconds = 0.010;
/// A frame that takes no longer keeps up with a gesture. Showing its preview would only let the next step
/// cancel it.
constexpr double quickFrameSeconds = 0.018;
/// After a slow frame, which alone should not end a flight of quick ones.
constexpr double trustKept = 0.8;

std::vector<TileRect> missingFrom(const Picture& picture, const Tiling& tiling) {
    std::set<std::pair<int, int>> present;
    for (const Tile& tile : picture.tiles) present.emplace(tile.rect.x, tile.rect.y);
    std::vector<TileRect> missing = tiling.tiles();
    std::erase_if(missing,
                  [&](const TileRect& tile) { return present.contains({tile.rect.x, tile.rect.y}); });
    return missing;
}

bool canBeShadedAs(const Picture& picture, const Look& look) {
    const Needs needs = needsOf(look);
    return std::ranges::all_of(picture.tiles, [&](const Tile& tile) {
        return channelsOf(*tile.field).has(needs.channels) && (tile.field->halo > 0 || !needs.halo);
    });
}

double iterationsIn(const FieldView& field) {
    const GridView<Count> counts = field.counts.part(Rect::covering(field.counts.size).grownBy(-field.halo));
    // Whole numbers, so that the compiler may add them in any order.
    std::uint64_t total = 0;
    for (int y = 0; y < counts.size.height; ++y) {
        for (const Count& count : counts.row(y))
            total += count.escaped() ? count.iteration : static_cast<std::uint32_t>(count.fraction);
    }
    return static_cast<double>(total);
}

bool areUnlike(const std::vector<DeviceInfo>& devices) {
    return std::ranges::any_of(
        devices, [&](const DeviceInfo& device) { return device.model != devices.front().model; });
}

}  // namespace

void Explorer::show(Job& job, const ExploreRequest& request, const Publish& publish) {
    if (request.journey != request_.journey || !resolved_) {
        resolved_.reset();
        tiling_.reset();
    } else if (request.scene.view != request_.scene.view) {
        hasMoved_ = true;
    }
    const bool slid = slideTo(request);
    request_ = request;
    if (slid) {
        finishPan(job, publish);
    } else {
        startAfresh(job, publish);
    }
}

// Keeps the last picture if the new view is the old one moved by whole pixels.
bool Explorer::slideTo(const ExploreRequest& request) {
    const View& old = sharp_.frame.view;
    const View& view = request.scene.view;
    const bool lacksHistogram =
        resolved_ && request.scene.look.usesHistogram() && resolved_->range.quantiles.counts.empty();
    if (!tiling_ || request.size != request_.size || request.settings != request_.settings ||
        request.scene.iterations != request_.scene.iterations || request.epoch != request_.epoch ||
        !view.isShiftOf(old) || lacksHistogram || !canBeShadedAs(sharp_, request.scene.look)) {
        return false;
    }
    const Point shift = old.mapTo(request.size, view, request.size).origin;
    const auto isWhole = [](double pixels, int extent) {
        return std::abs(pixels) < extent && std::abs(pixels - std::round(pixels)) < 1e-3;
    };
    if (!isWhole(shift.x, request.size.width) || !isWhole(shift.y, request.size.height)) return false;

    const auto dx = static_cast<int>(std::lround(shift.x));
    const auto dy = static_cast<int>(std::lround(shift.y));
    tiling_->shift(dx, dy, request.size);
    for (Tile& tile : sharp_.tiles) tile.rect = tile.rect.movedBy(dx, dy);
    std::erase_if(sharp_.tiles, [&](const Tile& tile) {
        return tile.rect.intersected(Rect::covering(request.size)).area() == 0;
    });
    sharp_.frame.view = view;
    sharp_.complete = sharp_.tiles.size() == tiling_->tiles().size();
    uncoveredSinceSurvey_ += std::abs(shift.x) / request.size.width + std::abs(shift.y) / request.size.height;
    return true;
}

void Explorer::startAfresh(Job& job, const Publish& publish) {
    tiling_.reset();
    const bool opening = sharp_.series == 0;
    const Scene& scene = request_.scene;
    chooseShading(scene.range.value_or(resolved_ ? resolved_->range : ColourRange()));

    Picture coarse;
    const auto look = [&](std::uint32_t limit) {
        coarse = preview(job, limit, [](const Rect&) { return true; });
        coarse.complete = true;
        return summarise(job, coarse.counts(), limit);
    };
    const auto showMeanwhile = [&](const CountSummary& summary) {
        chooseShading(scene.range.value_or(shading_->range().following(summary.quantiles)));
        publishPreview(job, coarse, publish);
    };
    const Instant start = Clock::now();
    resolved_ = resolve(job, scene, resolved_, {look, showMeanwhile});
    chooseShading(resolved_->range);
    coarse.resolved = resolved_;
    const Instant previewed = Clock::now();
    const double previewTook = inSeconds(previewed - start);
    if (previewTook > previewOfQuickFrame_) publishPreview(job, std::move(coarse), publish);

    uncoveredSinceSurvey_ = 0;
    const Picture blank{
        .frame = {scene.view, request_.size, resolved_->limit}, .shading = shading_, .resolved = resolved_};
    const auto computeAll = [&](const RenderSettings& settings, bool startTogether) {
        tiling_.reset();
        sharp_ = blank;
        sharp_.series = ++lastSeries_;
        computeMissingTiles(job, settings, startTogether, publish);
    };
    // Until the first gesture, a picture that shows every device is worth a wait for their compilers.
    // Where those differ, the quickest draws one to look at meanwhile.
    if (opening && areUnlike(job.devices({.devices = request_.settings.devices}))) {
        RenderSettings whoeverIsReady = request_.settings;
        whoeverIsReady.strategy = Strategy::Adaptive;
        computeAll(whoeverIsReady, false);
    }
    try {
        computeAll(request_.settings, !hasMoved_);
    } catch (const Cancelled&) {
        if (inSeconds(Clock::now() - previewed) > quickFrameSeconds) previewOfQuickFrame_ *= trustKept;
        throw;
    }
    // A preview's time is mostly overhead on a GPU, so only a whole frame tells what it stands for.
    const double pace = quickFrameSeconds / inSeconds(Clock::now() - previewed);
    previewOfQuickFrame_ = std::clamp(std::min(previewTook, previewSeconds) * pace,
                                      trustKept * previewOfQuickFrame_, previewSeconds);
}

void Explorer::finishPan(Job& job, const Publish& publish) {
    chooseShading(resolved_->range);
    repaint(job, sharp_);
    publish(std::make_shared<Picture>(sharp_));

    const std::vector<TileRect> missing = missingFrom(sharp_, tiling_.value());
    double pixels = 0;
    for (const TileRect& tile : missing) pixels += static_cast<double>(tile.rect.area());
    if (pixels * secondsPerPixel_ > 4 * previewSeconds) {
        const View& view = request_.scene.view;
        const PixelMap enlarge = view.mapTo(previewSize(), view, request_.size);
        const auto isWanted = [&](const Rect& small) {
            const Point corner = enlarge({small.x - 1.0, small.y - 1.0});
            const Rect large{static_cast<int>(corner.x), static_cast<int>(corner.y),
                             static_cast<int>((small.width + 3) * enlarge.scale()),
                             static_cast<int>((small.height + 3) * enlarge.scale())};
            return std::ranges::any_of(
                missing, [&](const TileRect& tile) { return tile.rect.intersected(large).area() > 0; });
        };
        publishPreview(job, preview(job, resolved_->limit, isWanted), publish);
    }
    if (!missing.empty()) computeMissingTiles(job, request_.settings, false, publish);

    // A long pan may have reached ground that wants another limit or other colours.
    if (uncoveredSinceSurvey_ < 0.25) return;
    request_.scene.forgetResolved();
    const auto look = [&](std::uint32_t limit) {
        return summarise(job,
                         limit == resolved_->limit
                             ? sharp_.counts()
                             : preview(job, limit, [](const Rect&) { return true; }).counts(),
                         limit);
    };
    const Resolved further = resolve(job, request_.scene, resolved_, {look});
    if (further.limit > resolved_->limit) {
        resolved_ = further;
        request_.scene = further.keptIn(request_.scene);
        return startAfresh(job, publish);
    }
    uncoveredSinceSurvey_ = 0;
    resolved_ = {resolved_->limit, further.range, further.warning};
    sharp_.resolved = resolved_;
    chooseShading(further.range);
    repaint(job, sharp_);
    publish(std::make_shared<Picture>(sharp_));
}

void Explorer::chooseShading(const ColourRange& range) {
    if (!shading_ || !shading_->paintsLike(request_.scene.look, range))
        shading_ = std::make_shared<Shading>(request_.scene.look, range);
}

// Only the samples at the pixels' centres are kept, so new colours start again from those.
void Explorer::repaint(Job& job, Picture& picture) const {
    std::vector<Tile*> outdated;
    Reshading order{
        .shading = shading_, .needs = needsOf(shading_->look()), .pictureHeight = picture.frame.size.height};
    for (Tile& tile : picture.tiles) {
        if (picture.shading == shading_ && tile.samples <= request_.samples) continue;
        outdated.push_back(&tile);
        order.fields.push_back(tile.field);
    }
    std::vector<PixelGrid> pixels = reshade(job, std::move(order), request_.settings.devices);
    for (std::size_t i = 0; i < outdated.size(); ++i) {
        outdated[i]->pixels = std::make_shared<const PixelGrid>(std::move(pixels[i]));
        outdated[i]->samples = 1;
    }
    picture.shading = shading_;
}

Size Explorer::previewSize() const {
    const double frameSeconds = static_cast<double>(request_.size.area()) * secondsPerPixel_;
    const double coarsest = std::max(4.0, request_.size.height / 36.0);
    const double factor = std::clamp(std::ceil(std::sqrt(frameSeconds / previewSeconds)), 4.0, coarsest);
    const double height = std::ceil(request_.size.height / factor);
    return {static_cast<int>(std::ceil(height * request_.size.width / request_.size.height)),
            static_cast<int>(height)};
}

// It is shaded in the last picture's colours, which mostly turn out to hold.
Picture Explorer::preview(Job& job, std::uint32_t limit, const std::function<bool(const Rect&)>& wanted) {
    Picture coarse{.frame = {request_.scene.view, previewSize(), limit},
                   .shading = shading_,
                   .series = ++lastSeries_,
                   .preview = true};
    const Size size = coarse.frame.size;
    RenderSettings settings = request_.settings;
    // About as large on screen as the sharp tiles, so that the device overlay does not jump.
    settings.tileSize = std::max(8, roundUp(settings.tileSize * size.height / request_.size.height, 4));
    // No device has its kernels yet, and fixed slices would wait for the slowest compiler.
    if (sharp_.series == 0) settings.strategy = Strategy::Adaptive;
    const auto cut = [&](const SplitPlan& plan) {
        std::vector<TileRect> tiles = Tiling(size, Rect::covering(size), settings.tileSize, plan).tiles();
        std::erase_if(tiles, [&](const TileRect& tile) { return !wanted(tile.rect); });
        return tiles;
    };
    const Instant start = Clock::now();
    try {
        compute(job, coarse, settings, {.cut = cut, .run = {.label = "preview", .startTogether = false}},
                [] {});
    } catch (const Cancelled&) {
        // Overtaken by the next gesture: aim lower, or a slow machine would never show a preview.
        if (inSeconds(Clock::now() - start) > 2 * previewSeconds)
            secondsPerPixel_ = std::min(2 * secondsPerPixel_, 1e-4);
        throw;
    }
    return coarse;
}

void Explorer::publishPreview(Job& job, Picture coarse, const Publish& publish) const {
    repaint(job, coarse);
    coarse.joined = std::make_shared<const PixelGrid>(coarse.pixels());
    publish(std::make_shared<Picture>(std::move(coarse)));
}

void Explorer::computeMissingTiles(Job& job, const RenderSettings& settings, bool startTogether,
                                   const Publish& publish) {
    const auto cut = [&](const SplitPlan& plan) {
        if (!tiling_) tiling_.emplace(request_.size, Rect::covering(request_.size), settings.tileSize, plan);
        std::vector<TileRect> missing = missingFrom(sharp_, *tiling_);
        sortOutwards(missing, request_.focus);
        return missing;
    };
    const char* label = sharp_.tiles.empty() ? "frame" : "pan";
    compute(job, sharp_, settings, {.cut = cut, .run = {.label = label, .startTogether = startTogether}},
            [&] { publish(std::make_shared<Picture>(sharp_)); });
    sharp_.complete = true;
    publish(std::make_shared<Picture>(sharp_));
}

// Adds the tiles to the picture as their leases finish.
void Explorer::compute(Job& job, Picture& picture, const RenderSettings& settings, TileOrder order,
                       const std::function<void()>& onTiles) {
    std::vector<Tile> arrivals;
    order.product = {.shading = picture.shading};
    order.cut = [&, cut = order.cut](const SplitPlan& plan) {
        std::vector<TileRect> tiles = cut(plan);
        arrivals.assign(tiles.size(), {});
        return tiles;
    };
    order.deliver = [&](std::size_t index, const TileResult& result) {
        auto field = std::make_shared<const FieldTile>(copyOf(result.field));
        arrivals[index] = {.rect = result.rect,
                           .iterations = iterationsIn(viewOf(*field)),
                           .field = std::move(field),
                           .pixels = std::make_shared<const PixelGrid>(result.pixels)};
    };
    order.run.onLeases = [&](std::span<const LeaseRecord> leases) {
        for (const LeaseRecord& lease : leases) {
            double iterations = 0;
            for (const std::size_t piece : lease.pieces) iterations += 1 + arrivals[piece].iterations;
            for (const std::size_t piece : lease.pieces) {
                Tile& tile = picture.tiles.emplace_back(std::move(arrivals[piece]));
                tile.device = lease.device;
                tile.lease = lease.id;
                tile.finished = lease.end;
                tile.time =
                    fromSeconds(inSeconds(lease.end - lease.start) * (1 + tile.iterations) / iterations);
            }
        }
        onTiles();
    };
    const double shrink = static_cast<double>(picture.frame.size.height) / request_.size.height;
    const Point from = request_.size.centre();
    const Point to = picture.frame.size.centre();
    order.focus =
        Point{to.x + (request_.focus.x - from.x) * shrink, to.y + (request_.focus.y - from.y) * shrink};

    const auto report = std::make_shared<FrameReport>(renderer_.render(job, picture.frame, settings, order));
    picture.report = report;
    const bool compiled = std::ranges::any_of(report->run.devices, [](const DeviceShare& share) {
        return share.spent.compilation > Duration::zero();
    });
    if (report->run.weight() > 0 && !compiled)
        secondsPerPixel_ = inSeconds(report->run.wall()) / report->run.weight();
}

// Sums stay on the devices, so each round starts from the first sample. Rounds grow four times, which keeps
// that cheap, and those that would be over in a blink are left out.
void Explorer::refine(Job& job, const Publish& publish) {
    constexpr double blinkSeconds = 0.25;
    if (!sharp_.complete || !tiling_) return;
    const double secondsPerSample = static_cast<double>(request_.size.area()) * secondsPerPixel_;
    for (int samples = 1; samples < request_.samples;) {
        samples = std::min(request_.samples, nextJudgement(samples));
        const bool nextIsQuick = std::min(request_.samples, 4 * samples) * secondsPerSample < blinkSeconds;
        if (samples == request_.samples || !nextIsQuick) takeSamples(job, samples, publish);
    }
}

void Explorer::takeSamples(Job& job, int samples, const Publish& publish) {
    std::vector<Tile*> rough;
    for (Tile& tile : sharp_.tiles) {
        if (tile.samples < samples) rough.push_back(&tile);
    }
    if (rough.empty()) return;
    std::vector<std::shared_ptr<const PixelGrid>> arrivals(rough.size());
    TileOrder order{
        .product = {.field = std::nullopt, .shading = sharp_.shading, .sampling = {.jittered = samples}},
        .run = {.label = "anti-aliasing", .startTogether = false}};
    order.cut = [&](const SplitPlan& /*plan*/) {
        std::vector<TileRect> tiles;
        tiles.reserve(rough.size());
        for (const Tile* tile : rough) tiles.push_back({tile->rect});
        return tiles;
    };
    order.deliver = [&](std::size_t index, const TileResult& result) {
        arrivals[index] = std::make_shared<const PixelGrid>(result.pixels);
    };
    order.run.onLeases = [&](std::span<const LeaseRecord> leases) {
        for (const LeaseRecord& lease : leases) {
            for (const std::size_t piece : lease.pieces) {
                rough[piece]->pixels = std::move(arrivals[piece]);
                rough[piece]->samples = samples;
            }
        }
        publish(std::make_shared<Picture>(sharp_));
    };
    RenderSettings settings = request_.settings;
    settings.strategy = Strategy::Adaptive;
    renderer_.render(job, sharp_.frame, settings, order);
}

}  // namespace mandelscope

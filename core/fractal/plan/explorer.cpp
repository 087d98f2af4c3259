#include "core/fractal/plan/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/parallel.hpp"

namespace mandelscope {
namespace {

constexpr double previewSeconds = 0.010;
constexpr int fineFactor = 2;
// Past this, pixels are too small to show their steps, and fine counts would take too much memory.
constexpr std::size_t mostPixelsToRefine = 4'200'000;

void paint(Tile& tile, const ColourMap& colours, int pictureHeight) {
    tile.pixels = std::make_shared<const PixelGrid>(
        tile.fineCounts ? colours.paint(tile.fineCounts->view(), pictureHeight, fineFactor)
                        : colours.paint(tile.counts->view(), pictureHeight));
}

void paintAll(Job& job, std::span<Tile> tiles, const ColourMap& colours, int pictureHeight) {
    const HostSpan span = job.traceHost("colouring");
    forEachInParallel(tiles.size(), tiles.size() / 8, [&](std::size_t i) {
        if (!tiles[i].pixels) paint(tiles[i], colours, pictureHeight);
    });
}

std::vector<TileRect> missingFrom(const Picture& picture, const Tiling& tiling) {
    std::set<std::pair<int, int>> present;
    for (const Tile& tile : picture.tiles) present.emplace(tile.rect.x, tile.rect.y);
    std::vector<TileRect> missing = tiling.tiles();
    std::erase_if(missing,
                  [&](const TileRect& tile) { return present.contains({tile.rect.x, tile.rect.y}); });
    return missing;
}

}  // namespace

void Explorer::show(Job& job, const ExploreRequest& request, const Publish& publish) {
    if (request.journey != request_.journey || limit_ == 0) {
        limit_ = firstGuessAtLimit(request.view);
        range_ = request.range;
        tiling_.reset();
    } else if (request.view != request_.view) {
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
    if (!tiling_ || request.size != request_.size || request.settings != request_.settings ||
        request.iterations != request_.iterations || request.epoch != request_.epoch ||
        request.view.span() != old.span() || request.view.rotationDegrees() != old.rotationDegrees() ||
        request.view.mirrored() != old.mirrored()) {
        return false;
    }
    const Point shift = old.mapTo(request.size, request.view, request.size).origin;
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
    sharp_.frame.view = request.view;
    sharp_.complete = sharp_.tiles.size() == tiling_->tiles().size();
    uncoveredSinceSurvey_ += std::abs(shift.x) / request.size.width + std::abs(shift.y) / request.size.height;
    return true;
}

void Explorer::startAfresh(Job& job, const Publish& publish) {
    tiling_.reset();
    limit_ = request_.iterations.value_or(limit_);
    for (bool settled = false; !settled;) {
        Picture coarse = preview(job, [](const Rect&) { return true; });
        const CountSummary summary = summarise(job, coarse.counts(), limit_);
        const std::uint32_t better =
            request_.iterations.value_or(betterLimit(summary, limit_, request_.view));
        settled = better <= limit_;
        limit_ = better;
        // A picture that is mostly black only because the limit is too low is not worth showing.
        if (!settled && summary.undecided > 0.2) continue;
        chooseColours(range_ ? range_->following(summary.quantiles)
                             : ColourRange::fittedTo(summary.quantiles));
        repaint(job, coarse);
        coarse.complete = true;
        publish(std::make_shared<Picture>(std::move(coarse)));
    }
    uncoveredSinceSurvey_ = 0;
    sharp_ = {.frame = {request_.view, request_.size, limit_}, .colours = colours_, .series = ++lastSeries_};
    computeMissingTiles(job, publish);
}

void Explorer::finishPan(Job& job, const Publish& publish) {
    chooseColours(colours_->range());
    repaint(job, sharp_);
    publish(std::make_shared<Picture>(sharp_));

    const std::vector<TileRect> missing = missingFrom(sharp_, tiling_.value());
    double pixels = 0;
    for (const TileRect& tile : missing) pixels += static_cast<double>(tile.rect.area());
    if (pixels * secondsPerPixel_ > 4 * previewSeconds) {
        const PixelMap enlarge = request_.view.mapTo(previewSize(), request_.view, request_.size);
        Picture coarse = preview(job, [&](const Rect& small) {
            const Point corner = enlarge({small.x - 1.0, small.y - 1.0});
            const Rect large{static_cast<int>(corner.x), static_cast<int>(corner.y),
                             static_cast<int>((small.width + 3) * enlarge.scale()),
                             static_cast<int>((small.height + 3) * enlarge.scale())};
            return std::ranges::any_of(
                missing, [&](const TileRect& tile) { return tile.rect.intersected(large).area() > 0; });
        });
        repaint(job, coarse);
        publish(std::make_shared<Picture>(std::move(coarse)));
    }
    if (!missing.empty()) computeMissingTiles(job, publish);

    // A long pan may have reached ground that wants another limit or other colours.
    if (uncoveredSinceSurvey_ < 0.25) return;
    const CountSummary summary = summarise(job, sharp_.counts(), limit_);
    uncoveredSinceSurvey_ = 0;
    const std::uint32_t better = request_.iterations.value_or(betterLimit(summary, limit_, request_.view));
    if (better > limit_) {
        limit_ = better;
        startAfresh(job, publish);
        return;
    }
    chooseColours(colours_->range().following(summary.quantiles));
    repaint(job, sharp_);
    publish(std::make_shared<Picture>(sharp_));
}

void Explorer::chooseColours(const ColourRange& range) {
    range_ = range;
    if (!colours_ || !colours_->paintsLike(request_.look, range))
        colours_ = std::make_shared<ColourMap>(request_.look, range);
}

void Explorer::repaint(Job& job, Picture& picture) const {
    if (picture.colours == colours_) return;
    for (Tile& tile : picture.tiles) tile.pixels = nullptr;
    paintAll(job, picture.tiles, *colours_, picture.frame.size.height);
    picture.colours = colours_;
    if (picture.preview) picture.joined = std::make_shared<const PixelGrid>(picture.pixels());
}

Size Explorer::previewSize() const {
    const double frameSeconds = static_cast<double>(request_.size.area()) * secondsPerPixel_;
    const double coarsest = std::max(4.0, request_.size.height / 36.0);
    const double factor = std::clamp(std::ceil(std::sqrt(frameSeconds / previewSeconds)), 4.0, coarsest);
    const double height = std::ceil(request_.size.height / factor);
    return {static_cast<int>(std::ceil(height * request_.size.width / request_.size.height)),
            static_cast<int>(height)};
}

Picture Explorer::preview(Job& job, const std::function<bool(const Rect&)>& wanted) {
    Picture coarse{.frame = {request_.view, previewSize(), limit_}, .series = ++lastSeries_, .preview = true};
    const Size size = coarse.frame.size;
    RenderSettings settings = request_.settings;
    // About as large on screen as the sharp tiles, so that the device overlay does not jump.
    settings.tileSize = std::max(8, roundUp(settings.tileSize * size.height / request_.size.height, 4));
    const auto cut = [&](const SplitPlan& plan) {
        std::vector<TileRect> tiles = Tiling(size, Rect::covering(size), settings.tileSize, plan).tiles();
        std::erase_if(tiles, [&](const TileRect& tile) { return !wanted(tile.rect); });
        return tiles;
    };
    const Instant start = Clock::now();
    try {
        compute(job, coarse, settings, {.cut = cut, .run = {.label = "preview"}}, [] {});
    } catch (const Cancelled&) {
        // Overtaken by the next gesture: aim lower, or a slow machine would never show a preview.
        if (inSeconds(Clock::now() - start) > 2 * previewSeconds)
            secondsPerPixel_ = std::min(2 * secondsPerPixel_, 1e-4);
        throw;
    }
    return coarse;
}

void Explorer::computeMissingTiles(Job& job, const Publish& publish) {
    const auto cut = [&](const SplitPlan& plan) {
        if (!tiling_)
            tiling_.emplace(request_.size, Rect::covering(request_.size), request_.settings.tileSize, plan);
        std::vector<TileRect> missing = missingFrom(sharp_, *tiling_);
        sortOutwards(missing, request_.focus);
        return missing;
    };
    const char* label = sharp_.tiles.empty() ? "frame" : "pan";
    compute(job, sharp_, request_.settings, {.cut = cut, .run = {.label = label}}, [&] {
        paintAll(job, sharp_.tiles, *colours_, request_.size.height);
        publish(std::make_shared<Picture>(sharp_));
    });
    sharp_.complete = true;
    publish(std::make_shared<Picture>(sharp_));
}

// Adds the tiles to the picture as their leases finish, unpainted.
void Explorer::compute(Job& job, Picture& picture, const RenderSettings& settings, TileOrder order,
                       const std::function<void()>& onTiles) {
    std::vector<Tile> arrivals;
    order.cut = [&, cut = order.cut](const SplitPlan& plan) {
        std::vector<TileRect> tiles = cut(plan);
        arrivals.assign(tiles.size(), {});
        return tiles;
    };
    order.deliver = [&](std::size_t index, const Rect& rect, GridView<Count> counts) {
        Tile& tile = arrivals[index] = {.rect = rect, .counts = std::make_shared<const CountGrid>(counts)};
        for (const Count& count : tile.counts->cells()) tile.iterations += count.iterations();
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
    // Until the first gesture, a picture that shows every device is worth a wait for their compilers.
    order.run.startTogether = !hasMoved_ && !picture.preview;
    const double shrink = static_cast<double>(picture.frame.size.height) / request_.size.height;
    order.focus = Point{request_.focus.x * shrink, request_.focus.y * shrink};

    const auto report = std::make_shared<FrameReport>(renderer_.render(job, picture.frame, settings, order));
    picture.report = report;
    const bool compiled = std::ranges::any_of(report->run.devices, [](const DeviceShare& share) {
        return share.spent.compilation > Duration::zero();
    });
    if (report->run.weight() > 0 && !compiled)
        secondsPerPixel_ = inSeconds(report->run.wall()) / report->run.weight();
}

void Explorer::refine(Job& job, const Publish& publish) {
    if (!request_.antiAlias || !sharp_.complete || request_.size.area() > mostPixelsToRefine) return;
    std::vector<Tile*> rough;
    for (Tile& tile : sharp_.tiles) {
        if (!tile.fineCounts) rough.push_back(&tile);
    }
    if (rough.empty()) return;
    std::vector<std::shared_ptr<const CountGrid>> arrivals(rough.size());
    TileOrder order{.run = {.label = "anti-aliasing", .startTogether = false}};
    order.cut = [&](const SplitPlan& /*plan*/) {
        std::vector<TileRect> tiles;
        tiles.reserve(rough.size());
        for (const Tile* tile : rough) tiles.push_back({tile->rect.times(fineFactor)});
        return tiles;
    };
    order.deliver = [&](std::size_t index, const Rect& /*rect*/, GridView<Count> counts) {
        arrivals[index] = std::make_shared<const CountGrid>(counts);
    };
    order.run.onLeases = [&](std::span<const LeaseRecord> leases) {
        for (const LeaseRecord& lease : leases) {
            for (const std::size_t piece : lease.pieces) {
                rough[piece]->fineCounts = std::move(arrivals[piece]);
                rough[piece]->pixels = nullptr;
            }
        }
        paintAll(job, sharp_.tiles, *colours_, request_.size.height);
        publish(std::make_shared<Picture>(sharp_));
    };
    RenderSettings settings = request_.settings;
    settings.strategy = Strategy::Adaptive;
    renderer_.render(job, {sharp_.frame.view, request_.size.times(fineFactor), sharp_.frame.iterations},
                     settings, order);
}

}  // namespace mandelscope

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/fractal/plan/survey.hpp"
#include "core/fractal/screen/picture.hpp"

namespace mandelscope {

struct ExploreRequest {
    View view;
    Size size;
    std::optional<std::uint32_t> iterations;  ///< Automatic if empty.
    RenderSettings settings;
    Look look;
    Point focus;  ///< Tiles are computed from here outwards.
    bool antiAlias = true;
    /// A new number has every tile computed again, as after a change of devices.
    std::uint64_t epoch = 0;
    /// A new number starts the automatic limit and the colours afresh, from `range` if that is given.
    std::uint64_t journey = 0;
    std::optional<ColourRange> range;
};

/// Produces what the window shows: a quick preview, then sharp tiles, then anti-aliased ones.
/// It remembers the last picture, so a pan computes only what it uncovers and new colours compute
/// nothing. Use it from one job at a time.
class Explorer {
public:
    using Publish = std::function<void(std::shared_ptr<const Picture>)>;

    /// Publishes ever better pictures, on the job's thread, and returns once the frame is sharp.
    void show(Job& job, const ExploreRequest& request, const Publish& publish);
    /// Anti-aliases the picture that `show` completed, if that was asked for.
    void refine(Job& job, const Publish& publish);

private:
    [[nodiscard]] bool slideTo(const ExploreRequest& request);
    void startAfresh(Job& job, const Publish& publish);
    void finishPan(Job& job, const Publish& publish);
    [[nodiscard]] Size previewSize() const;
    Picture preview(Job& job, const std::function<bool(const Rect&)>& wanted);
    void computeMissingTiles(Job& job, const Publish& publish);
    void compute(Job& job, Picture& picture, const RenderSettings& settings, TileOrder order,
                 const std::function<void()>& onTiles);
    void chooseColours(const ColourRange& range);
    void repaint(Job& job, Picture& picture) const;

    Renderer renderer_;
    ExploreRequest request_;
    Picture sharp_;
    std::optional<Tiling> tiling_;
    std::uint32_t limit_ = 0;
    bool hasMoved_ = false;
    std::optional<ColourRange> range_;
    std::shared_ptr<const ColourMap> colours_;
    double secondsPerPixel_ = 1e-7;
    double uncoveredSinceSurvey_ = 0;  ///< In pictures.
    std::uint64_t lastSeries_ = 0;
};

}  // namespace mandelscope

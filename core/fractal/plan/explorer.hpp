#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/fractal/plan/resolve.hpp"
#include "core/fractal/screen/picture.hpp"

namespace mandelscope {

struct ExploreRequest {
    Scene scene;
    Size size;
    RenderSettings settings;
    Point focus;       ///< Tiles are computed from here outwards.
    int samples = 16;  ///< Jittered samples a pixel, once the view has rested.
    /// A new number has every tile computed again, as after a change of devices.
    std::uint64_t epoch = 0;
    /// With a new number, the automatic limit and the colours do not go on from the last picture's.
    std::uint64_t journey = 0;
};

/// The planner of the window: a quick preview, then sharp tiles, then ever more samples.
/// It keeps the last picture's fields, so a pan computes only what it uncovers and new colours iterate
/// nothing. Use it from one job at a time.
class Explorer {
public:
    using Publish = std::function<void(std::shared_ptr<const Picture>)>;

    /// Publishes ever better pictures, on the job's thread, and returns once the frame is sharp.
    void show(Job& job, const ExploreRequest& request, const Publish& publish);
    /// Anti-aliases the picture that `show` completed, until it is what a poster with those samples would be.
    void refine(Job& job, const Publish& publish);

private:
    [[nodiscard]] bool slideTo(const ExploreRequest& request);
    void startAfresh(Job& job, const Publish& publish);
    void finishPan(Job& job, const Publish& publish);
    [[nodiscard]] Size previewSize() const;
    Picture preview(Job& job, std::uint32_t limit, const std::function<bool(const Rect&)>& wanted);
    void publishPreview(Job& job, Picture coarse, const Publish& publish) const;
    void computeMissingTiles(Job& job, const RenderSettings& settings, bool startTogether,
                             const Publish& publish);
    void compute(Job& job, Picture& picture, const RenderSettings& settings, TileOrder order,
                 const std::function<void()>& onTiles);
    void chooseShading(const ColourRange& range);
    void repaint(Job& job, Picture& picture) const;
    void takeSamples(Job& job, int samples, const Publish& publish);

    Renderer renderer_;
    ExploreRequest request_;
    Picture sharp_;
    std::optional<Tiling> tiling_;
    std::optional<Resolved> resolved_;
    std::shared_ptr<const Shading> shading_;
    bool hasMoved_ = false;
    double secondsPerPixel_ = 1e-7;
    double previewOfQuickFrame_ = 0;   ///< In seconds. A preview that takes no longer is not shown.
    double uncoveredSinceSurvey_ = 0;  ///< In pictures.
    std::uint64_t lastSeries_ = 0;
};

}  // namespace mandelscope

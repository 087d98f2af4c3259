#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/count.hpp"
#include "core/fractal/field/request.hpp"
#include "core/fractal/field/tiling.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

class ReferenceOrbit;

struct FrameReport {
    RunReport run;
    std::vector<TileRect> tiles;    ///< The run's pieces.
    std::map<int, Method> methods;  ///< By device.
    Duration reference{};           ///< Spent on the reference orbit and its table, before the run.

    /// The methods in use, each once: "double, perturbed".
    [[nodiscard]] std::string describeMethods() const;
    /// Paints each tile with its device's index. The grid's corner is at (0, `top`) of the picture.
    void paintOwners(Grid<std::int32_t>& owners, int top = 0) const;
};

/// Which tiles of a frame to compute, and where their counts go.
struct TileOrder {
    /// Lists the tiles, once the slices are known.
    std::function<std::vector<TileRect>(const SplitPlan&)> cut;
    /// Gets a finished tile by its number in that list. On many threads at once.
    std::function<void(std::size_t, const Rect&, GridView<Count>)> deliver;
    /// Where a new reference orbit should be, if one is needed; the picture's centre if empty.
    std::optional<Point> focus;
    /// The strategy and the devices come from the settings.
    RunOptions run;
};

/// Computes frames on the devices. It keeps the reference orbit from frame to frame, so use one
/// renderer for a series of nearby views, and from one job at a time.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    FrameReport render(Job& job, const FrameSpec& frame, const RenderSettings& settings,
                       const TileOrder& order);

    /// Fills `counts`, which is as wide as the frame and stands for its rows from `top` on.
    FrameReport render(Job& job, const FrameSpec& frame, const RenderSettings& settings, CountGrid& counts,
                       int top = 0, const RunOptions& run = {});

    /// Builds the kernels that zooming will need, one device at a time, so that the others stay free.
    void warmUp(Job& job, const RenderSettings& settings);

private:
    class TileWorkload;

    std::map<int, Method> methodsFor(Job& job, const FrameSpec& frame, const RenderSettings& settings);
    void measureUnknownSpeeds(Job& job, const FrameSpec& frame, const RenderSettings& settings,
                              const TileWorkload& workload);

    std::unique_ptr<ReferenceOrbit> orbit_;
    std::map<std::string, bool> fastDoublesByModel_;
};

}  // namespace mandelscope

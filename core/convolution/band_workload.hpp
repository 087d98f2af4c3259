#pragma once

#include <memory>
#include <mutex>
#include <set>

#include "core/convolution/forms.hpp"
#include "core/schedule/workload.hpp"

namespace mandelscope::convolution {

/// A convolution as bands of the result's rows. Each device gets the rows behind its bands: them and a halo.
class BandWorkload final : public Workload {
public:
    BandWorkload(std::shared_ptr<const Planes> source, std::shared_ptr<Planes> result, Request request);

    [[nodiscard]] std::string kind() const override;
    std::vector<Piece> cut(const SplitPlan& plan) override;
    [[nodiscard]] std::string objection(const DeviceInfo& device) const override;
    [[nodiscard]] double mostWeight(const DeviceInfo& device) const override;
    /// Transfers take most of a GPU's lease, and leave its kernels too short to fill it.
    [[nodiscard]] bool prefersLongLeases() const override { return true; }
    void prepare(Device& device) override;
    void compute(Device& device, Lease& lease) override;

    [[nodiscard]] int bandHeight() const { return bandHeight_; }
    /// The kernels that the devices chose, in words.
    [[nodiscard]] std::string method() const;

private:
    struct Pass {
        Size filter;
        std::vector<float> weights;
    };

    [[nodiscard]] std::ptrdiff_t mostRows(const DeviceInfo& device) const;
    [[nodiscard]] Rect rowsBehind(const Rect& rows) const;
    /// Returns the buffer in which these rows of the result will be.
    Buffer enqueueRows(Device& device, std::size_t channel, const Rect& rows) const;

    std::shared_ptr<const Planes> source_;
    std::shared_ptr<Planes> result_;
    Request request_;
    std::vector<Pass> passes_;
    Size sourceSize_;
    Size resultSize_;
    int bandHeight_;
    mutable std::mutex mutex_;
    std::set<std::string> methods_;
};

}  // namespace mandelscope::convolution

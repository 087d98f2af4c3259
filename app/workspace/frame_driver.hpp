#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include <QTimer>

#include "app/workspace/bridge.hpp"
#include "core/fractal/plan/explorer.hpp"

namespace mandelscope {

using PicturePtr = std::shared_ptr<const Picture>;

/// Keeps the explorer working on the newest request, and passes its pictures to the GUI thread.
class FrameDriver : public QObject {
    Q_OBJECT

public:
    FrameDriver(Engine& engine, QObject* parent);

    void request(ExploreRequest request);
    void cancel();

    /// Its progress and errors are those of the frame.
    [[nodiscard]] Bridge& bridge() { return frames_; }
    /// Whether the newest request has been shown in full, anti-aliasing included.
    [[nodiscard]] bool atRest() const;

signals:
    /// Also for a view that has since been left: a picture says which view it shows.
    void pictureArrived(const mandelscope::PicturePtr& picture);
    /// What the newest request has come to. Never for an older one, whose scene may have been another.
    void resolved(const mandelscope::Resolved& resolved);

private:
    void submitWaiting();
    void afterFrame(const ExploreRequest& request);
    Explorer::Publish publisher();

    std::shared_ptr<Explorer> explorer_ = std::make_shared<Explorer>();
    Bridge frames_;
    Bridge refinement_;
    Bridge warmUp_;
    Mailbox mailbox_{this};
    std::optional<ExploreRequest> waiting_;
    std::optional<std::tuple<KernelForm, Precision, Channels, Formula>> warmedFor_;
    std::uint64_t submissions_ = 0;
    QTimer previewGrace_;
    QTimer rest_;
};

}  // namespace mandelscope

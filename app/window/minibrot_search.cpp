#include "app/window/minibrot_search.hpp"

#include "app/widgets/text.hpp"
#include "core/fractal/steering/minibrot.hpp"

namespace mandelscope {

MinibrotSearch::MinibrotSearch(Workspace& workspace, QObject* parent)
    : QObject(parent),
      workspace_(workspace),
      bridge_(workspace.engine(), "find minibrot", Priority::Panel, this) {
    connect(&workspace, &Workspace::cancelRequested, &bridge_, &Bridge::cancel);
    connect(&bridge_, &Bridge::busyChanged, this,
            [this](bool busy) { tell(busy ? tr("Looking for a minibrot…") : QString(), true); });
    connect(&bridge_, &Bridge::progressed, this, [this](double fraction, const QString& stage) {
        tell(tr("%1: %2").arg(stage, percentText(fraction)), true);
    });
    connect(&bridge_, &Bridge::failed, this,
            [this](const QString& message) { workspace_.notify({message, true}); });
}

void MinibrotSearch::tell(const QString& text, bool cancellable) {
    Notice notice{.text = text, .topic = "minibrot"};
    if (cancellable) {
        notice.actionLabel = tr("Cancel");
        notice.action = [this] { bridge_.cancel(); };
    }
    workspace_.notify(notice);
}

void MinibrotSearch::start() {
    const Navigator& navigator = workspace_.navigator();
    const std::uint32_t limit = workspace_.picture() ? workspace_.picture()->frame.iterations : 0;
    const FrameSpec frame{navigator.view(), navigator.size(),
                          std::max(limit, firstGuessAtLimit(navigator.view()))};
    bridge_.submit(
        [frame](Job& job) { return findMinibrot(job, frame); },
        [this](const std::optional<Minibrot>& found) {
            if (!found) {
                tell(tr(
                    "No minibrot was found here. Move to where the picture has more detail, and try again."));
                return;
            }
            tell(tr("A minibrot of period %1, at span %2.")
                     .arg(QLocale().toString(found->period), qString(found->view.shortSpan())));
            workspace_.navigator().flyTo(found->view);
        });
}

}  // namespace mandelscope

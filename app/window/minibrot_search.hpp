#pragma once

#include "app/workspace/workspace.hpp"

namespace mandelscope {

/// Looks for the nearest minibrot, with a notice that shows progress and can cancel, and flies there.
class MinibrotSearch : public QObject {
    Q_OBJECT

public:
    MinibrotSearch(Workspace& workspace, QObject* parent);

    void start();

private:
    void tell(const QString& text, bool cancellable = false);

    Workspace& workspace_;
    Bridge bridge_;
};

}  // namespace mandelscope

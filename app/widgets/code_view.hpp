#pragma once

#include <Qsci/qsciscintilla.h>

namespace mandelscope {

/// OpenCL C or C++ with line numbers and highlighting, in the current theme. Read-only until told otherwise.
class CodeView : public QsciScintilla {
    Q_OBJECT

public:
    explicit CodeView(QWidget* parent = nullptr);

    /// Lights these lines, counted from 0, and scrolls to the first.
    void lightLines(const QList<int>& numbers);

protected:
    void changeEvent(QEvent* event) override;

private:
    void restyle();

    int litMarker_;
};

}  // namespace mandelscope

#pragma once

#include "core/base/error.h"

namespace inbetween {

/// The statements of an OBJ or MTL file: a keyword and its words, on a line that a backslash may continue.
class ObjLines {
public:
    /// `title` names the file in messages, and is empty for the model itself.
    ObjLines(std::string_view bytes, std::string title);

    /// Moves to the next statement, and gives whether there is one.
    bool next();
    std::string_view keyword() const { return keyword_; }
    /// What is left of the statement, without the white space at its ends.
    std::string_view rest() const { return rest_; }
    /// Takes the next word, which is empty at the end.
    std::string_view word();
    /// Takes the next word if it is a number.
    std::optional<float> takeNumber();
    /// Throws an Error if it is not.
    float number();
    double shareRead() const { return static_cast<double>(at_) / static_cast<double>(text_.size()); }

    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::string text_;
    std::string title_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::string_view keyword_;
    std::string_view rest_;
};

} // namespace inbetween

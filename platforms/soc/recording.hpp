#pragma once

#include <fstream>

#include "testbenches/devices/transaction_csv.hpp"

namespace weft {

/// Writes transactions to a draft as they finish, so that a run that fails leaves an earlier trace as it was.
class Recording {
public:
    /// This and finish() throw InputError.
    explicit Recording(std::string path);
    ~Recording();

    void add(const TracedTransaction& row, const std::string& device) {
        file_ << transaction_line(row, device);
    }
    void finish();

private:
    void check() const;

    std::string path_;
    std::string draft_;
    std::ofstream file_;
};

}  // namespace weft

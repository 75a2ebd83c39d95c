#pragma once

#include "testbenches/devices/transaction_csv.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {

/// Writes transactions as they finish. Each member throws InputError.
class Recording {
public:
    explicit Recording(const std::string& path);

    void add(const TracedTransaction& row, const std::string& device) {
        file_.append(transaction_line(row, device));
    }
    void finish() { file_.commit(); }

private:
    OutputFile file_;
};

}  // namespace weft

#pragma once

#include <stdexcept>
#include <string>

namespace weft {

/// A fault in what the user supplied. The message names the cause and the remedy.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs `action`, and puts `place`, such as "soc.yaml:14", in front of any InputError from it.
template <class Action>
decltype(auto) at_place(const std::string& place, Action&& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError{place + ": " + error.what()};
    }
}

}  // namespace weft

#pragma once

#include <vector>

#include <weft/router/unbuffered_router.hpp>

namespace weft {

/// A router in which each flit finds its own way. A kind supplies the decisions.
class BufferlessRouter : public UnbufferedRouter {
public:
    virtual ~BufferlessRouter() = default;

    template <class Links>
    bool step(Cycle now, Links& links) {
        const bool has_work = decide(now);
        for (const Move& move : moves_) links.send_flit(move.port, 0, move.flit, now + stages - 1);
        for (const unsigned input : credits_) links.send_credit(input, 0, now);
        if (busy_until_ > now) links.keep_clock_until(busy_until_);
        moves_.clear();
        credits_.clear();
        return has_work;
    }

protected:
    struct Move {
        Flit flit;
        unsigned port;
    };

    using UnbufferedRouter::UnbufferedRouter;

    /// One cycle. Returns whether the router has work even if no flit arrives.
    virtual bool decide(Cycle now) = 0;

    void forward(Flit flit, unsigned output) {
        count(flit, output);
        moves_.push_back({flit, output});
    }

    void return_credit(unsigned input) { credits_.push_back(input); }

    Cycle busy_until_ = 0;  ///< For work that goes on while nothing is on any link.

private:
    std::vector<Move> moves_;
    std::vector<unsigned> credits_;
};

}  // namespace weft

#include <weft/tlm/splitter.hpp>

namespace weft {

void PartPayload::cut_from(const Payload& whole, Splitter& rest, std::uint64_t last) {
    set_command(whole.get_command());
    set_address(rest.address());
    set_data_ptr(whole.get_data_ptr() == nullptr ? nullptr : whole.get_data_ptr() + rest.offset());
    set_data_length(rest.advance(last));
    set_streaming_width(get_data_length());
    set_byte_enable_ptr(nullptr);
    set_byte_enable_length(0);
    set_dmi_allowed(false);
    set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    set_gp_option(whole.get_gp_option());
    for (unsigned index = 0; index < tlm::max_num_extensions(); ++index) {
        if (const auto* extension = whole.get_extension(index)) set_extension(index, extension->clone());
    }
}

void PartPayload::copy_enables(const Payload& whole) {
    const unsigned char* pattern = whole.get_byte_enable_ptr();
    const unsigned period = whole.get_byte_enable_length();
    if (pattern == nullptr || period == 0 || get_data_ptr() == nullptr) return;
    const auto offset = static_cast<std::size_t>(get_data_ptr() - whole.get_data_ptr());
    enables_.resize(std::min(period, get_data_length()));
    for (std::size_t index = 0; index < enables_.size(); ++index) {
        enables_[index] = pattern[(offset + index) % period];
    }
    set_byte_enable_ptr(enables_.data());
    set_byte_enable_length(static_cast<unsigned>(enables_.size()));
}

Payload& PartPool::cut(const Payload& whole, Splitter& rest, std::uint64_t last) {
    PartPayload& part = parts_.take();
    part.set_mm(this);
    part.acquire();
    part.cut_from(whole, rest, last);
    part.copy_enables(whole);
    return part;
}

void PartPool::merge(Payload& part, Payload& whole, tlm::tlm_response_status& status) {
    if (status == tlm::TLM_OK_RESPONSE) {
        status = part.get_response_status();
        whole.update_extensions_from(part);
    }
    part.release();
}

void PartPool::free(Payload* part) {
    part->free_all_extensions();
    parts_.give_back(static_cast<PartPayload&>(*part));
}

}  // namespace weft

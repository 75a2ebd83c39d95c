#include "testbenches/trace/decompress.hpp"

#include <zstd.h>

#include <boost/iostreams/device/file.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/symmetric.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

namespace io = boost::iostreams;

/// Boost's own zstd filter takes a stream that stops in the middle of a frame for a whole one.
class ZstdFrames {
public:
    using char_type = char;

    bool filter(const char*& in, const char* in_end, char*& out, const char* out_end, bool input_ended) {
        ZSTD_inBuffer input{in, static_cast<std::size_t>(in_end - in), 0};
        ZSTD_outBuffer output{out, static_cast<std::size_t>(out_end - out), 0};
        const std::size_t awaited = ZSTD_decompressStream(context_.get(), &output, &input);
        if (ZSTD_isError(awaited) != 0) throw std::ios_base::failure{ZSTD_getErrorName(awaited)};
        in += input.pos;
        out += output.pos;
        const bool progressed = input.pos + output.pos > 0;
        if (progressed) inside_frame_ = awaited > 0;
        if (progressed || !input_ended) return true;
        if (inside_frame_) throw std::ios_base::failure{"unfinished frame"};
        return false;
    }
    void close() {}

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    bool inside_frame_ = false;
};

}  // namespace

std::unique_ptr<std::streambuf> open_decompressed(const std::string& path) {
    if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
        throw InputError{path + ": is a folder; name a file in it"};
    }
    const io::file_source file{path, std::ios::binary};
    if (!file.is_open()) throw InputError{path + ": cannot read: " + std::strerror(errno)};

    auto bytes = std::make_unique<io::filtering_istreambuf>();
    const std::string extension = lower_case(std::filesystem::path{path}.extension().string());
    if (extension == ".bz2") bytes->push(io::bzip2_decompressor{});
    if (extension == ".gz") bytes->push(io::gzip_decompressor{});
    if (extension == ".zst") bytes->push(io::symmetric_filter<ZstdFrames>{io::default_device_buffer_size});
    bytes->push(file);
    return bytes;
}

}  // namespace weft

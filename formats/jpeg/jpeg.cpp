#include "formats/jpeg/jpeg.hpp"

#include "formats/image/image.hpp"

#include <csetjmp>
#include <cstdio>  // jpeglib.h needs FILE

#include <jerror.h>
#include <jpeglib.h>

namespace levelc::jpeg {
namespace {

constexpr int max_scans = 100;  // each scan of a progressive file is a pass over the whole image

/// Owns libjpeg's state, and turns its failures into exceptions without unwinding through C.
class Decoder {
public:
    Decoder(std::string_view bytes, FileId file) : bytes_(bytes), file_(file) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&info_); }

    ImageSize read_header() {
        guarded([&] {
            jpeg_create_decompress(&info_);
            info_.progress = &progress_;
            jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes_.data()),
                         static_cast<unsigned long>(bytes_.size()));
            jpeg_read_header(&info_, TRUE);
        });
        return checked_image_size(info_.image_width, info_.image_height, {.file = file_});
    }

    Image read_image() {
        Image image = blank_image(read_header());
        std::vector<JSAMPLE> row(std::size_t{3} * image.width);
        guarded([&] {
            info_.out_color_space = JCS_RGB;
            jpeg_start_decompress(&info_);
            for (std::size_t pixel = 0; info_.output_scanline < image.height;) {
                JSAMPROW start = row.data();
                jpeg_read_scanlines(&info_, &start, 1);
                for (std::size_t i = 0; i < row.size(); i += 3)
                    set_pixel(image, pixel++, {row[i], row[i + 1], row[i + 2]});
            }
        });
        return image;
    }

    /// Reads every block at an eighth of its size, which finds all damage in a fraction of the time.
    bool is_ordinary() {
        std::vector<JSAMPLE> row(std::size_t{3} * read_header().width);
        guarded([&] {
            info_.out_color_space = JCS_RGB;
            info_.scale_denom = 8;
            jpeg_start_decompress(&info_);
            for (JSAMPROW start = row.data(); info_.output_scanline < info_.output_height;)
                jpeg_read_scanlines(&info_, &start, 1);
        });
        return info_.arith_code == FALSE;
    }

private:
    static Decoder& owner(j_common_ptr info) { return *static_cast<Decoder*>(info->client_data); }

    [[noreturn]] static void fail(j_common_ptr info) { std::longjmp(owner(info).escape_, 1); }

    /// libjpeg would fill in the lost pixels with grey.
    static void on_message(j_common_ptr info, int /*level*/) {
        const int code = info->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)
            fail(info);
    }

    static void on_progress(j_common_ptr info) {
        if (owner(info).info_.input_scan_number > max_scans)
            fail(info);
    }

    /// `calls` must hold nothing that has a destructor.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(escape_) == 0)
            return calls();
        if (info_.input_scan_number > max_scans)
            throw Error({.file = file_}, "bad-image",
                        concat("the JPEG image passes the limit of ", max_scans, " scans"));
        std::array<char, JMSG_LENGTH_MAX> reason{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), reason.data());
        throw Error({.file = file_}, "bad-image", concat("the JPEG image cannot be read: ", reason.data()));
    }

    std::string_view bytes_;
    FileId file_;
    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
};

/// The length of the segment at the start of `rest`, with the coded pixels after it if it starts a scan.
std::size_t segment_size(std::string_view rest) {
    constexpr std::uint8_t start_of_scan = 0xDA, first_restart = 0xD0, last_restart = 0xD7;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(at < rest.size() ? rest[at] : 0); };
    std::size_t size = 2 + std::size_t{byte(2)} * 256 + byte(3);
    const auto is_marker = [&](std::size_t at) {
        return byte(at) == 0xFF && byte(at + 1) != 0 && (byte(at + 1) < first_restart || byte(at + 1) > last_restart);
    };
    while (byte(1) == start_of_scan && size < rest.size() && !is_marker(size))
        ++size;
    return std::min(size, rest.size());
}

}  // namespace

std::string copy(std::string_view bytes, FileId file) {
    constexpr std::uint8_t end_of_image = 0xD9, jfif = 0xE0, adobe = 0xEE;  // the last two tell the colour space
    if (!Decoder(bytes, file).is_ordinary())
        return {};
    std::string kept(bytes.substr(0, 2));
    kept.reserve(bytes.size());
    for (std::string_view rest = bytes.substr(2); rest.size() >= 2 && rest[0] == '\xFF';) {
        const auto marker = static_cast<std::uint8_t>(rest[1]);
        if (marker == end_of_image)
            return kept += rest.substr(0, 2);
        const std::string_view segment = rest.substr(0, marker == 0xFF ? 1 : segment_size(rest));  // 0xFF may pad
        if (marker < jfif || marker == adobe || (marker == jfif && segment.find("JFIF") == 4))
            kept += segment;
        rest.remove_prefix(segment.size());
    }
    return {};
}

ImageSize size(std::string_view bytes, FileId file) { return Decoder(bytes, file).read_header(); }

Image decode(std::string_view bytes, FileId file) { return Decoder(bytes, file).read_image(); }

bool is_opaque(std::string_view bytes) { return size(bytes).width > 0; }

}  // namespace levelc::jpeg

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

}  // namespace

ImageSize size(std::string_view bytes, FileId file) { return Decoder(bytes, file).read_header(); }

Image decode(std::string_view bytes, FileId file) { return Decoder(bytes, file).read_image(); }

bool is_opaque(std::string_view bytes) { return size(bytes).width > 0; }

}  // namespace levelc::jpeg

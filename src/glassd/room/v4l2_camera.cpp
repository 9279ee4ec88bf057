#include <cerrno>

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/error.h"
#include "glassd/room/camera.h"
#include "glassd/room/picture.h"

namespace fl::room {
namespace {

constexpr v4l2_buf_type kCapture = V4L2_BUF_TYPE_VIDEO_CAPTURE;
constexpr uint32_t kBuffersWanted = 2;

struct Unmap {
    size_t bytes;
    void operator()(uint8_t* start) const { ::munmap(start, bytes); }
};

using Mapping = std::unique_ptr<uint8_t, Unmap>;

class V4l2Camera : public Camera {
public:
    explicit V4l2Camera(const Path& device) : name_(device) {
        open();
        readFormat();
        if (!startStreaming()) {
            releaseBuffers();
            open();  // v4l2loopback 0.15 refuses read() on a descriptor that has asked for buffers.
            readBuffer_.resize(frameBytes_);
        }
    }
    V4l2Camera(const V4l2Camera&) = delete;
    V4l2Camera& operator=(const V4l2Camera&) = delete;
    ~V4l2Camera() override { releaseBuffers(); }

    int descriptor() const override { return file_.get(); }
    std::string method() const override {
        return buffers_.empty() ? "read" : fl::format("mmap x{}", buffers_.size());
    }

    std::optional<double> take(double now, Image* picture) override {
        return (buffers_.empty() ? read(picture) : dequeue(picture)) ? std::optional(now) : std::nullopt;
    }

private:
    template <typename Argument>
    bool control(unsigned long request, Argument& argument) const {
        return TEMP_FAILURE_RETRY(::ioctl(file_.get(), request, &argument)) == 0;
    }

    bool read(Image* picture) {
        const ssize_t count = ::read(file_.get(), readBuffer_.data(), readBuffer_.size());
        return gotFrame(count >= 0) && accept(readBuffer_.data(), count, picture);
    }

    bool dequeue(Image* picture) {
        v4l2_buffer buffer{.type = kCapture, .memory = V4L2_MEMORY_MMAP};
        if (!gotFrame(control(VIDIOC_DQBUF, buffer))) return false;
        const bool sound = buffer.sequence != 0 && (buffer.flags & V4L2_BUF_FLAG_ERROR) == 0;
        const bool fresh = accept(buffers_.at(buffer.index).get(), sound ? buffer.bytesused : 0, picture);
        if (!control(VIDIOC_QBUF, buffer)) fail("{} stopped: {}", name_, systemErrorText());
        return fresh;
    }

    void open() {
        file_ = Descriptor(::open(name_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
        if (!file_) fail("cannot open {}: {}", name_, systemErrorText());
    }

    void readFormat() {
        v4l2_format format{.type = kCapture};
        if (!control(VIDIOC_G_FMT, format))
            fail("{} has no picture to capture: {}", name_, systemErrorText());
        const v4l2_pix_format& picture = format.fmt.pix;
        if (picture.pixelformat != V4L2_PIX_FMT_RGB24) {
            fail("{} gives {}, not RGB24", name_,
                 std::string_view(reinterpret_cast<const char*>(&picture.pixelformat), 4));
        }
        if (std::min(picture.width, picture.height) < kSmallestSide ||
            std::max(picture.width, picture.height) > kLargestSide) {
            fail("{} is {}x{}; a side must be from {} to {}", name_, picture.width, picture.height,
                 kSmallestSide, kLargestSide);
        }
        if (picture.bytesperline > 4 * kLargestSide)
            fail("{} has rows of {} bytes, over the limit of {}", name_, picture.bytesperline,
                 4 * kLargestSide);
        shape_ = {.width = static_cast<int>(picture.width),
                  .height = static_cast<int>(picture.height),
                  .rowBytes = std::max(picture.bytesperline, picture.width * 3)};
        frameBytes_ = shape_.rowBytes * picture.height;
    }

    bool startStreaming() {
        v4l2_requestbuffers request{.count = kBuffersWanted, .type = kCapture, .memory = V4L2_MEMORY_MMAP};
        if (!control(VIDIOC_REQBUFS, request) || request.count == 0) return false;
        for (uint32_t index = 0; index < request.count; ++index) {
            v4l2_buffer buffer{.index = index, .type = kCapture, .memory = V4L2_MEMORY_MMAP};
            if (!control(VIDIOC_QUERYBUF, buffer) || buffer.length < frameBytes_) return false;
            void* start = ::mmap(nullptr, buffer.length, PROT_READ, MAP_SHARED, file_.get(), buffer.m.offset);
            if (start == MAP_FAILED) return false;
            buffers_.emplace_back(static_cast<uint8_t*>(start), Unmap{buffer.length});
            if (!control(VIDIOC_QBUF, buffer)) return false;
        }
        return control(VIDIOC_STREAMON, kCapture);
    }

    void releaseBuffers() {
        control(VIDIOC_STREAMOFF, kCapture);
        buffers_.clear();
        v4l2_requestbuffers none{.type = kCapture, .memory = V4L2_MEMORY_MMAP};
        control(VIDIOC_REQBUFS, none);
    }

    bool gotFrame(bool succeeded) const {
        if (succeeded || errno == EAGAIN || errno == EINTR) return succeeded;
        if (errno == EBUSY) fail("{} is being read by another program, such as a running glassd", name_);
        fail("{} stopped: {}", name_, systemErrorText());
    }

    // The loopback's first frame is the last of the previous attachment, which may be minutes old.
    bool accept(const uint8_t* bytes, size_t count, Image* picture) {
        if (std::exchange(first_, false) || count < frameBytes_) return false;
        CameraFrame frame = shape_;
        frame.bytes = bytes;
        if (picture != nullptr) reduce(frame, *picture);
        return true;
    }

    std::string name_;
    Descriptor file_;
    CameraFrame shape_;
    size_t frameBytes_ = 0;
    std::vector<Mapping> buffers_;
    std::vector<uint8_t> readBuffer_;
    bool first_ = true;
};

}  // namespace

std::unique_ptr<Camera> openV4l2Camera(const Path& device) {
    return std::make_unique<V4l2Camera>(device);
}

}  // namespace fl::room

#include "lambdavr/link/messages/file_request.h"

#include <cerrno>
#include <cstddef>
#include <cstring>

#include <sys/socket.h>
#include <unistd.h>

namespace fl::link {
namespace {

// An errno, and room for a descriptor.
struct Answer {
    Answer() = default;
    Answer(const Answer&) = delete;
    Answer& operator=(const Answer&) = delete;

    int error = 0;
    iovec data{&error, sizeof error};
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
    msghdr message{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

}  // namespace

int askForFile(int socket, FileRequest::Kind kind, const char* path, int flags) {
    if (path == nullptr) return -EFAULT;
    FileRequest request{kind, flags};
    const size_t length = ::strnlen(path, sizeof request.path);
    if (length == sizeof request.path) return -ENAMETOOLONG;
    std::memcpy(request.path, path, length + 1);

    Answer answer;
    if (::send(socket, &request, offsetof(FileRequest, path) + length, MSG_NOSIGNAL) < 0 ||
        TEMP_FAILURE_RETRY(::recvmsg(socket, &answer.message, 0)) <= 0)
        return -EIO;
    if (answer.error != 0 || kind == FileRequest::Kind::MakeFolder) return -answer.error;

    int file = -EMFILE;  // The kernel drops a descriptor for which there is no room.
    if (const cmsghdr* header = CMSG_FIRSTHDR(&answer.message))
        std::memcpy(&file, CMSG_DATA(header), sizeof file);
    return file;
}

void answerFileRequest(int socket, int error, const Descriptor& file) {
    Answer answer;
    answer.error = error;
    if (file) {
        cmsghdr* header = CMSG_FIRSTHDR(&answer.message);
        header->cmsg_len = CMSG_LEN(sizeof(int));
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        const int number = file.get();
        std::memcpy(CMSG_DATA(header), &number, sizeof number);
    } else {
        answer.message.msg_controllen = 0;
    }
    ::sendmsg(socket, &answer.message, MSG_DONTWAIT | MSG_NOSIGNAL);
}

}  // namespace fl::link

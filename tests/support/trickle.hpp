#pragma once

#include <string>
#include <utility>
#include <vector>

#include "text/byte_source.hpp"

namespace nimber::support {

/// Hands out a text in pieces of the given sizes, over and over, as a pipe might.
class Trickle final : public ByteSource {
 public:
  explicit Trickle(std::string text, std::vector<std::size_t> sizes = {1 << 20})
      : text_(std::move(text)), sizes_(std::move(sizes)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count =
        text_.copy(buffer.data(), std::min(buffer.size(), sizes_[reads_++ % sizes_.size()]), at_);
    at_ += count;
    return count;
  }

 private:
  std::string text_;
  std::vector<std::size_t> sizes_;
  std::size_t reads_ = 0;
  std::size_t at_ = 0;
};

}  // namespace nimber::support

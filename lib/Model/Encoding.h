// Plain values as bytes, and back.
//
// A codec derives from Encoder or Decoder. It lists the members of its structs
// in a `membersOf` that returns a tuple of references, and takes over any other
// type with an overload of `special`.

#ifndef GPUTIDY_MODEL_ENCODING_H
#define GPUTIDY_MODEL_ENCODING_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include <optional>
#include <ranges>

namespace gputidy {

template <typename T> constexpr bool IsOptional = false;
template <typename T> constexpr bool IsOptional<std::optional<T>> = true;

template <typename Codec> class Encoder {
public:
  template <typename T> void put(const T &Value) {
    if constexpr (requires { codec().special(Value); }) {
      codec().special(Value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      llvm::encodeSLEB128(static_cast<int64_t>(Value), Out);
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      put(Value.size());
      Out << Value;
    } else if constexpr (IsOptional<T>) {
      put(Value.has_value());
      if (Value)
        put(*Value);
    } else if constexpr (std::ranges::range<T>) {
      put(Value.size());
      for (const auto &Item : Value)
        put(Item);
    } else {
      std::apply([&](const auto &...Member) { (put(Member), ...); },
                 Codec::membersOf(Value));
    }
  }

  std::string Bytes;

private:
  friend Codec;
  Encoder() = default;
  Codec &codec() { return static_cast<Codec &>(*this); }

  llvm::raw_string_ostream Out{Bytes};
};

template <typename Codec> class Decoder {
public:
  template <typename T> void take(T &Value) {
    if constexpr (requires { codec().special(Value); }) {
      codec().special(Value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      Value = static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
      Value = text();
    } else if constexpr (IsOptional<T>) {
      if (number() != 0)
        take(Value.emplace());
    } else if constexpr (std::ranges::range<T>) {
      for (int64_t Left = number(); Left > 0 && !Failure; --Left)
        take(Value.emplace_back());
    } else {
      std::apply([&](auto &...Member) { (take(Member), ...); },
                 Codec::membersOf(Value));
    }
  }
  int64_t number() {
    return llvm::decodeSLEB128AndInc(At, Data.bytes_end(), &Failure);
  }
  llvm::StringRef text() {
    const auto Size = static_cast<size_t>(number());
    const llvm::StringRef Text = Data.substr(At - Data.bytes_begin(), Size);
    At += Text.size();
    if (Text.size() < Size)
      Failure = "a text is cut short";
    return Text;
  }
  /// Whether all that was taken was there.
  bool isWhole() const { return !Failure; }

private:
  friend Codec;
  explicit Decoder(llvm::StringRef Bytes) : Data(Bytes) {}
  Codec &codec() { return static_cast<Codec &>(*this); }

  llvm::StringRef Data;
  const uint8_t *At = Data.bytes_begin();
  const char *Failure = nullptr;
};

} // namespace gputidy

#endif

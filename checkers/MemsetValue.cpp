// A fill with a value that no repeated byte makes.

#include "Checks.h"

namespace gputidy {

/// Whether all the bytes that a number is written with are the same.
static bool repeatsOneByte(int64_t Number) {
  const auto Bits = static_cast<uint32_t>(Number);
  return (Number >= -128 && Number <= 255) || Bits == (Bits & 0xFF) * 0x0101U ||
         Bits == (Bits & 0xFF) * 0x01010101U;
}

static bool isMeantAsElement(const FillValue &Fill, const DataType *Element) {
  const std::optional<int64_t> Number = Fill.Value->constant();
  if (Fill.IsReal)
    return Fill.Value->real().value_or(0) != 0;
  if (!Number || *Number == 0 || *Number == -1 || *Number == 255)
    return false;
  if (!repeatsOneByte(*Number))
    return true;
  // A pattern is written in hexadecimal or as a character, or has a name.
  const bool IsDecimal =
      Fill.Text.find_first_not_of("-0123456789") == llvm::StringRef::npos;
  return Element && Element->isScalar() && Element->Size > 1 &&
         *Number >= -128 && *Number < 127 &&
         (IsDecimal ||
          (*Number == 1 && !Fill.Text.starts_with_insensitive("0x")));
}

void checkMemsetValue(const Trace &Run, const Settings & /*Options*/,
                      Findings &Out) {
  for (const Transfer &Call : Run.all<Transfer>()) {
    if (!Call.Fill || !Call.servesGpu() || Call.Size.Bytes->is(1))
      continue;
    const FillValue &Fill = *Call.Fill;
    const DataType *Element =
        Call.To.Element ? Call.To.Element->element() : nullptr;
    const bool IsUnknownReal =
        Fill.IsReal && !Fill.Value->real() && !Fill.Value->is(0);
    if (IsUnknownReal || isMeantAsElement(Fill, Element))
      Out.add({Fill.Range.Begin, Fill.Range},
              quoted(Call.Function) + " sets each byte, so it cannot make " +
                  (Element ? "each " + quoted(Element->Name) : "the elements") +
                  " equal " + quoted(Fill.Text) +
                  "; fill them with a kernel or a copy")
          .calls(Call.At)
          .strictIf(IsUnknownReal);
  }
}

} // namespace gputidy

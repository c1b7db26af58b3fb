#include "Parsed.h"
#include "Model/Encoding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gputidy {

template <typename T> static auto listMembers(T &Of) {
  auto &[First, Second] = Of;
  return std::tie(First, Second);
}

namespace {

struct Writer : Encoder<Writer> {
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

struct Reader : Decoder<Reader> {
  explicit Reader(StringRef Bytes) : Decoder(Bytes) {}
  template <typename T> static auto membersOf(T &Of) { return listMembers(Of); }
};

} // namespace

std::string Parsed::write() const {
  Writer Out;
  Out.put(*this);
  return Out.Bytes;
}

std::optional<Parsed> Parsed::read(StringRef Bytes) {
  Reader In(Bytes);
  Parsed Result;
  In.take(Result);
  return In.isWhole() ? std::optional(std::move(Result)) : std::nullopt;
}

void Parsed::readModulesFrom(StringRef Folder) {
  std::error_code Failure;
  for (sys::fs::directory_iterator Next(Folder, Failure), End;
       Next != End && !Failure; Next.increment(Failure))
    if (const auto Text = MemoryBuffer::getFile(Next->path()))
      Modules.push_back({sys::path::filename(Next->path()).str(),
                         (*Text)->getBuffer().str()});
  sort(Modules, [](const ModuleFile &A, const ModuleFile &B) {
    return A.Name < B.Name;
  });
}

Error Parsed::writeModulesTo(StringRef Folder) const {
  Error Failure = errorCodeToError(sys::fs::create_directory(Folder));
  for (const auto &[Name, Text] : Modules)
    Failure = joinErrors(
        std::move(Failure),
        writeToOutput((Folder + "/" + Name).str(), [&](raw_ostream &Out) {
          Out << Text;
          return Error::success();
        }));
  return Failure;
}

std::string keyOf(const FortranFile &File, ArrayRef<const Parsed *> Used) {
  const auto &[Path, Folders, Macros, IsFixedForm, Columns, HasOpenAcc,
               HasOpenMp, HasCuda, HasWideReals, HasWideIntegers, Target] =
      File.Command;
  Writer Out;
  auto Put = [&](const auto &...Parts) { (Out.put(Parts), ...); };
  Put(Path, Folders, Macros, IsFixedForm, Columns, HasOpenAcc, HasOpenMp,
      HasCuda, HasWideReals, HasWideIntegers, Target.definitions(),
      File.Work ? Pass{File.Work}.key() : "");
  for (const Parsed *Next : Used)
    Put(Next->Modules);
  return keyOf(Out.Bytes);
}

} // namespace gputidy

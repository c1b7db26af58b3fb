// Clang's types as the Program's.

#ifndef GPUTIDY_FROMCLANG_TYPES_H
#define GPUTIDY_FROMCLANG_TYPES_H

#include "FromClang/Locations.h"
#include "Program/Program.h"
#include "clang/AST/ASTContext.h"

namespace gputidy {

class Symbols;

class Types {
public:
  Types(clang::ASTContext &Context, ir::Program &Into, Symbols &Names)
      : Context(Context), Into(Into), Names(Names) {}

  const ir::Type &operator[](clang::QualType T);
  const DataType &layoutOf(clang::QualType T);

  /// In bytes; nothing if the record could not be laid out.
  std::optional<int64_t> offsetOf(const clang::FieldDecl &Member) const;
  std::optional<int64_t> offsetOf(const clang::CXXRecordDecl &Derived,
                                  const clang::CXXBaseSpecifier &Base) const;

  /// Works out the fixes for the lambdas in an object that goes to the device.
  /// That is too slow to do for every lambda.
  void addCaptureFixes(clang::QualType T);

private:
  const ir::Type &canonical(clang::QualType T);
  void layOut(const clang::RecordDecl &Record, DataType &Layout);
  const ir::Record &recordOf(const clang::RecordDecl &Record);
  void addMembers(const clang::RecordDecl &Record, ir::Record &Class);

  clang::ASTContext &Context;
  ir::Program &Into;
  Symbols &Names;
  llvm::DenseMap<void *, const ir::Type *> Known;
  llvm::DenseMap<std::pair<const ir::Type *, unsigned>, const ir::Type *>
      WithSide;
  llvm::DenseMap<const clang::Type *, const DataType *> Layouts;
  llvm::DenseMap<const DataType *, const DataType *> Pointers;
  llvm::DenseMap<const DataType *, int64_t> Numbers;
  llvm::DenseMap<const clang::RecordDecl *, ir::Record *> Records;
  llvm::DenseSet<const clang::RecordDecl *> WithFixes;
};

/// Whether values of this type live in memory.
inline bool isAggregate(clang::QualType T) {
  return T->isRecordType() || T->isArrayType();
}

} // namespace gputidy

#endif

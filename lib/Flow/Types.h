// Clang's types as the model's.

#ifndef GPUTIDY_FLOW_TYPES_H
#define GPUTIDY_FLOW_TYPES_H

#include "Model/Trace.h"
#include "clang/AST/ASTContext.h"

namespace gputidy {

class Types {
public:
  Types(clang::ASTContext &Context, Trace &Out) : Context(Context), Out(Out) {}

  /// A reference is laid out as a pointer.
  const DataType &operator[](clang::QualType T);
  /// What a pointer points to, or an array holds; null for any other type.
  const DataType *pointee(clang::QualType T);
  const DataType &address() { return (*this)[Context.VoidPtrTy]; }
  const DataType &count() { return (*this)[Context.getSizeType()]; }

  /// In bytes; nothing if the record could not be laid out.
  std::optional<int64_t> offsetOf(const clang::FieldDecl &Member) const;
  std::optional<int64_t> offsetOf(const clang::CXXRecordDecl &Derived,
                                  const clang::CXXBaseSpecifier &Base) const;

private:
  void describeRecord(const clang::RecordDecl &Record, DataType &Into);

  clang::ASTContext &Context;
  Trace &Out;
  llvm::DenseMap<const clang::Type *, const DataType *> Known;
  llvm::DenseMap<const DataType *, const DataType *> Pointers;
};

} // namespace gputidy

#endif

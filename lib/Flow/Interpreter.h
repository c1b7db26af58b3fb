// Runs C, C++ and CUDA syntax on the machine, from one entry point.
//
// An expression yields a Value: the number or address itself if it is a scalar
// prvalue, and otherwise the address of the object.

#ifndef GPUTIDY_FLOW_INTERPRETER_H
#define GPUTIDY_FLOW_INTERPRETER_H

#include "Device/Outline.h"
#include "Flow/Homes.h"
#include "Flow/Types.h"
#include "Machine/AccDirective.h"
#include "Machine/Execution.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/OpenACCClause.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace gputidy {

struct LoopChanges;

/// What all entry points of a translation unit share.
struct Unit {
  Unit(clang::ASTContext &Context, const Settings &Options, Trace &Out,
       Outline &Program)
      : Context(Context), Options(Options), Out(Out), Program(Program) {}

  clang::ASTContext &Context;
  const Settings &Options;
  Trace &Out;
  Outline &Program;
  Types Layouts{Context, Out};
  /// The functions and GPU sites that an earlier entry point has run.
  llvm::DenseSet<const void *> Reached;
  /// The functions that device code calls, and a limit has kept it out of.
  llvm::SetVector<const clang::FunctionDecl *> LeftOnDevice;
  /// The functions with GPU code that no run has reached, because of a limit.
  llvm::DenseMap<const clang::FunctionDecl *, const Cause *> CutShort;
  llvm::DenseMap<const clang::FunctionDecl *, const Cause *> OutOfSight;
  llvm::DenseMap<const clang::Expr *, llvm::StringRef> Spellings;
  llvm::DenseMap<const clang::Expr *, const Scale *> Scales;
  llvm::DenseMap<const clang::Stmt *, std::shared_ptr<LoopChanges>> Loops;
  Homes Pointers;
  unsigned EntryPoints = 0;
};

/// A path that has left by `break`, `continue`, `return` or `goto`.
struct Jump {
  const clang::Stmt *By;
  State Then;
  Value Result;
  /// How many locals it has yet to destroy.
  size_t Locals;
};

struct Frame {
  const clang::FunctionDecl *Function = nullptr;
  /// The address of each variable, or of what a reference refers to.
  llvm::DenseMap<const clang::ValueDecl *, Value> Addresses;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Value> Bound;
  Value This = {};
  llvm::ArrayRef<Value> Arguments = {};
  /// Where a returned object is constructed.
  Value ResultAddress = {};
  std::vector<Jump> Jumps = {};
  /// In a library function, the user's call that events are charged to.
  std::optional<Site> ChargedTo = {};
  /// The clauses of the enclosing OpenACC constructs and `declare` directives.
  llvm::SmallVector<const clang::OpenACCClause *> AccClauses = {};
  AccLoops Loops = AccLoops::Parallel;
  /// The statement that is running, and its expression if the value is not
  /// used.
  SourceLocation Statement;
  const clang::Expr *Discarded = nullptr;
  Frame *Caller = nullptr;
};

/// A call whose arguments have been evaluated.
struct Invocation {
  const clang::Expr *E = nullptr;
  /// Null if the target is unknown.
  const clang::FunctionDecl *Target = nullptr;
  /// The object of a member call.
  Value This = {};
  clang::QualType ThisType = {};
  llvm::SmallVector<Value, 6> Arguments = {};
  /// The arguments' expressions; empty for a call that is not in the source.
  llvm::ArrayRef<const clang::Expr *> Written = {};
  /// Where to construct the result, if it is an object.
  Value ResultAddress = {};
  Site At = {};

  const clang::Expr *written(size_t Index) const {
    return Index < Written.size() ? Written[Index] : nullptr;
  }
};

class Interpreter : public Execution {
public:
  Interpreter(Unit &U, bool IsMain);

  // Expressions.cpp

  Value evaluate(const clang::Expr *E);
  const Term *condition(const clang::Expr *E);
  Value unknown(clang::QualType T, Variance Varies = 0);
  Value unknownAddress();
  Value offset(const Value &Address, std::optional<int64_t> Bytes);
  Value offset(const Value &Address, const Term *Index,
               clang::QualType Element);
  /// The size of a type, which for a VLA is not a constant; null if unknown.
  const Term *sizeOf(clang::QualType T);
  Site site(const clang::Stmt *S) const;
  Site site(SourceLocation Loc, SourceRange Range = {}) const;
  llvm::StringRef spelling(const clang::Expr *E);

  // Accesses.cpp. With an expression, the access is the program's own and can
  // be an event.

  Value read(const Value &Address, const DataType &Type, const clang::Expr *E);
  void write(const Value &Address, const DataType &Type, const Value &V,
             const clang::Expr *E);
  void copy(const Value &To, const Value &From, const Term *Bytes,
            const DataType *Type, const clang::Expr *ToExpr,
            const clang::Expr *FromExpr);
  void forget(const Value &Address, const Term *Bytes);
  /// Notes a count of Element that is given in bytes, if it is.
  void noteCount(const Value &Count, clang::QualType Element,
                 const Value &Address, BytesAsElements::Use As,
                 const clang::Expr *E);
  /// Notes that the start of a block is held as a pointer to Element.
  void view(const Value &Address, const DataType &Element, const DataType *Old);
  /// Names an unknown or a block after the variable that it is stored in.
  void christen(const Value &V, clang::QualType T,
                llvm::function_ref<llvm::StringRef()> Name,
                bool IsLocal = false);

  // Variables.cpp

  Value addressOf(const clang::ValueDecl &D, const clang::Expr *Use);
  void declare(const clang::VarDecl &Variable);
  /// A new variable or temporary of the side that is running.
  Value newLocal(clang::QualType T, llvm::StringRef Name, SourceLocation Loc);
  Value temporary(const clang::Expr *E, bool OutlivesExpression = false);
  void runGlobalInitializers();
  /// Runs Body, then ends the locals that it has declared on every path.
  void inScope(SourceLocation End, llvm::function_ref<void()> Body);
  Value fullExpression(const clang::Expr *E, llvm::function_ref<Value()> Run);
  Value bindParameter(const clang::ParmVarDecl &Parameter, const Value &V);

  // Objects.cpp

  void initialize(const Value &Address, const clang::Expr *E);
  /// Also binds a reference member, which is stored as a pointer.
  void initialize(const Value &Address, clang::QualType T,
                  const clang::Expr *E);
  void destroy(const Value &Address, clang::QualType T, const Site &At);
  void constructMembers(const clang::CXXConstructorDecl &Constructor);
  void destroyMembers(const clang::CXXDestructorDecl &Destructor);
  /// Says that the object at To has the virtual functions of that at From.
  void copyVtable(const Value &To, const Value &From);

  // Blocks.cpp

  Value newObject(const clang::CXXNewExpr &New);
  /// Written is null for a smart pointer's `delete`.
  void deleteObject(const Value &Address, clang::QualType T, bool IsArray,
                    const clang::CXXDeleteExpr *Written, const Site &At);

  // Statements.cpp

  void execute(const clang::Stmt *S);
  /// Takes the current frame's jumps from number First on that Wanted picks.
  std::vector<Jump> takeJumps(size_t First,
                              llvm::function_ref<bool(const Jump &)> Wanted);
  template <typename By> void land(size_t First) {
    for (Jump &Taken :
         takeJumps(First, [](const Jump &J) { return llvm::isa<By>(J.By); }))
      M.join(std::move(Taken.Then));
  }

  // Calls.cpp

  Value call(const clang::CallExpr &E, const Value &ResultAddress);
  Value call(const Invocation &Call);
  Value enter(const clang::FunctionDecl &Body, const Invocation &Call);
  llvm::SmallVector<Value, 6>
  arguments(llvm::ArrayRef<const clang::Expr *> Written);
  /// What keeps the body from being followed here; null if nothing does.
  const Cause *obstacleTo(const clang::FunctionDecl &Body) const;
  /// Whether the running function has been given a pointer into the object.
  bool isFromCaller(const Object &Block);
  /// Gives a call the result V, or an unknown one if V has no term.
  Value result(const Invocation &Call, const Value &V = {});
  const clang::FunctionDecl *functionAt(const Value &Address) const;

  Unit &U;
  clang::ASTContext &Context;
  Types &Layouts;
  Frame *Top = nullptr;
  /// The entry point is `main`, so globals start with their initial values.
  const bool IsMain;
  /// The most derived class of the objects that were seen being constructed.
  llvm::DenseMap<const Term *, const clang::CXXRecordDecl *> DynamicTypes;

  /// Where the host constructed those of them that it did.
  llvm::DenseMap<const Term *, Site> HostVtables;
  /// The pointer member of `this`, or the global pointer, at an address.
  llvm::DenseMap<const Term *, const clang::Decl *> HomeAt;

private:
  struct Local {
    Value Address;
    clang::QualType Type;
    /// The object to drop, if the variable has its own.
    const Object *Storage;
    bool NeedsDestructor;
  };

  Value visit(const clang::Expr *E);
  Value member(const clang::MemberExpr &E);
  Value captured(const clang::ValueDecl *Variable, const clang::Expr *Use);
  Value staticAddress(const clang::VarDecl &Variable);
  void end(const Local &Ending, SourceLocation Loc, bool Returning = false);
  void construct(const Value &Address, const clang::CXXConstructExpr &E);
  void initializeList(const Value &Address, clang::QualType T,
                      llvm::ArrayRef<const clang::Expr *> Parts,
                      const clang::FieldDecl *UnionMember);
  void executeSwitch(const clang::SwitchStmt &S);
  void jump(const clang::Stmt &By, const Value &Result = {});
  const clang::FunctionDecl *target(const clang::CallExpr &E, Invocation &Call);

  std::vector<Local> Locals;
  std::vector<Local> Temporaries;
  llvm::DenseMap<const clang::Decl *, Value> Statics;
  llvm::DenseMap<const Term *, const clang::FunctionDecl *> Functions;
  /// The sizes of the VLA types that have been declared.
  llvm::DenseMap<const clang::Expr *, const Term *> VlaBounds;
};

/// Whether values of this type live in memory rather than in a Value.
inline bool isAggregate(clang::QualType T) {
  return T->isRecordType() || T->isArrayType();
}

} // namespace gputidy

#endif

#include "Flow/Variables.h"
#include "Flow/Arrays.h"
#include "Flow/Descriptors.h"
#include "Flow/Destruction.h"
#include "Machine/Descriptions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

/// Storage that is there before the run, with unknown contents.
static Reference createUnknown(Interpreter &I, const Variable &Named) {
  // All threads see the same.
  const SaveAndRestore<Variance> Uniform(I.M.Foreign, 0);
  if (Named.hasDescriptor())
    return Value{newDescriptor(I.Mem, Named, Fresh::Unknown).Address};
  const bool IsStatic = Named.Lives == Variable::Static;
  Reference Result;
  if (Named.Element)
    Result = layOut(I, {}, *Named.Element,
                    IsStatic ? Named.Bounds
                             : std::vector<const Expr *>(Named.Bounds.size()));
  Object New;
  New.Where =
      IsStatic && Named.Where == Space::Unknown ? Space::Global : Named.Where;
  New.Size = Named.Element ? bytesOf(I.Mem, Result, *Named.Element)
                           : I.Mem.sizeOf(*Named.Is);
  if (IsStatic)
    New.Address = I.Terms.oldestSymbol({{}, 0, Pointing::Distinct});
  New.Name = Named.Name;
  New.Origin = {Named.Loc};
  New.Type = Named.Is->Layout;
  New.IsConstant = Named.IsConstant;
  New.IsDynamicShared = Named.IsDynamicShared;
  New.Untracked = Named.IsUntracked;
  New.ServesGpu = isGpuMemory(New.Where);
  Result.T = I.M.Storage.create(New, Fresh::Unknown)->Address;
  return Result;
}

static Reference createGlobal(Interpreter &I, const Variable &Named) {
  Machine &M = I.M;
  if (Named.Is->isReference())
    return I.Globals[&Named] = I.Mem.unknownAddress();
  Reference Address = createUnknown(I, Named);
  I.Globals[&Named] = Address;
  if (Named.Lives != Variable::Static)
    return Address;

  Object &Storage = *M.Storage.locate(Address.T).In;
  if (Storage.Where == Space::Global || Named.hasDescriptor())
    I.Mem.Held.name(Address.T, {&Named});
  // Any call out of sight may lead into another file's functions.
  const bool IsExternal = Named.IsExternal || !I.Mem.U.Files.isOwn(Named.Loc);
  const bool IsFixed = Named.IsFixed || (Named.IsSetting &&
                                         I.Mem.U.Files.hasNoOtherWriter(Named));
  if (!IsFixed)
    M.Unseen.addGlobal(Storage, IsExternal);

  const bool IsPristine =
      I.IsMain && !M.Unseen.hasClobbered(/*SeesStatics=*/!IsExternal);
  const bool IsKnown = Named.Initial && (IsFixed || IsPristine);
  if (!IsKnown && !Named.IsAlwaysMapped)
    return Address;
  Frame Outside;
  const SaveAndRestore NoFrame(I.Stack.Top, &Outside);
  const SaveAndRestore NoFunction(I.Mem.Here, {});
  const SaveAndRestore<const Site *> NotCharged(M.ChargedTo, nullptr);
  const Mapping Whole = {
      .Count = 1,
      .Structured = 1,
      .MayBeMore = true,
      .Begin = I.Terms.constant(0),
  };
  M.Storage.preset(Storage,
                   Named.IsAlwaysMapped ? Whole
                   : I.IsMain           ? Mapping()
                                        : Mapping::unknown(),
                   [&] {
                     if (IsKnown)
                       evaluate(I, *Named.Initial);
                   });
  return Address;
}

Reference lookUp(Interpreter &I, const Variable &Named) {
  // A nested function sees the variables of the one that it is in.
  for (const Frame *Active = I.Stack.Top; Active; Active = Active->Outer) {
    if (const auto Found = Active->Names.find(&Named);
        Found != Active->Names.end())
      return Found->second;
    if (Named.Lives == Variable::Static || Named.Lives == Variable::Hidden)
      break;
  }
  // A jump has passed its declaration.
  if (Named.Lives != Variable::Static && !Named.IsAlias)
    return I.Stack.Top->Names[&Named] = I.Mem.unknownAddress();
  const Variable &Defined = I.Mem.U.Files.resolve(Named);
  const auto Known = I.Globals.find(&Defined);
  return Known != I.Globals.end() ? Known->second : createGlobal(I, Defined);
}

/// Notes that device code names a global itself.
static void noteGlobal(Machine &M, const Expr &Name, const Value &Address) {
  const Place At = M.Storage.locate(Address.T);
  if (At && At.In->Where == Space::DeviceGlobal)
    M.Device->dropRoute(*At.In);
  // CUDA rejects this, and OpenACC maps the variable; stdpar does neither.
  if (const Region &In = M.Device->region();
      At && In.Kind == Region::Algorithm && !In.IsCuda &&
      Name.Named->IsPlainGlobal)
    M.Device->addRoute(*At.In, {Route::NamedGlobal, Name.Named->Name,
                                M.site(Name.Loc, Name.Range)});
}

Reference lookUp(Interpreter &I, const Expr &Name) {
  const auto &Names = I.Stack.Top->Names;
  if (const auto Found = Names.find(Name.Named); Found != Names.end())
    return Found->second;
  if (Name[0])
    return evaluate(I, *Name[0]);
  Reference Meaning = lookUp(I, *Name.Named);
  if (I.M.Device && Name.Named->Lives == Variable::Static)
    noteGlobal(I.M, Name, Meaning);
  return Meaning;
}

/// Creates a local's storage, and binds its name.
static Object &createLocal(Interpreter &I, const Variable &Named) {
  Machine &M = I.M;
  Reference Data;
  const Term *Size = Named.Size ? evaluate(I, *Named.Size).T : nullptr;
  if (Named.Element && !Named.hasDescriptor()) {
    Data = layOut(I, {}, *Named.Element, Named.Bounds);
    Size = Named.Bounds.back() ? bytesOf(I.Mem, Data, *Named.Element) : nullptr;
  }
  // In device code, `device` is what any local variable is.
  Space Where =
      !M.Device || Named.Where == Space::Shared ? Named.Where : Space::Unknown;
  const bool IsOnHeap = M.Device && !Named.RunTimeBound.empty() &&
                        !(M.Device->region().IsCuda && M.Out.Source.IsCudaCxx);
  if (IsOnHeap)
    Where = Space::DeviceHeap;
  Object &Storage =
      Named.hasDescriptor()
          ? newDescriptor(I.Mem, Named, Fresh::Zeroed)
          : I.Mem.newLocal(*Named.Is, Named.Name, Named.Loc, Size, Where);
  if (IsOnHeap) {
    Storage.NullTested = true;
    M.Device->request(Storage, M.site(Named.Loc));
  }
  if (Named.IsUntracked && !Named.hasDescriptor()) {
    M.Life.untrack(Storage.Address);
    M.Gpu.forgetMapping(Storage);
  }
  Data.T = Storage.Address;
  I.Stack.Top->Names[&Named] = Data;
  return Storage;
}

void declare(Interpreter &I, const Stmt &Declaration) {
  Object &Storage = createLocal(I, *Declaration.Named);
  if (Declaration[0])
    evaluate(I, *Declaration[0]);
  if (!Declaration.Named->IsKept)
    I.Stack.addLocal({&Storage, Declaration.Named});
}

Value createTemporary(Interpreter &I, const Expr &Temporary) {
  Object &Storage = createLocal(I, *Temporary.Named);
  if (Temporary[0])
    evaluate(I, *Temporary[0]);
  if (Temporary.has(Expr::Extended))
    I.Stack.addLocal({&Storage, Temporary.Named});
  else
    I.Stack.addTemporary({&Storage, Temporary.Named});
  return {Storage.Address};
}

static Reference bindParameter(Interpreter &I, const Variable &Parameter,
                               Reference Given) {
  const Type &T = *Parameter.Is;
  if (Parameter.IsUntracked && !Parameter.hasDescriptor())
    I.M.Life.untrack(Given.T);
  // A caller in sight ends its own copy of a struct.
  if (T.Class && !T.NeedsDestructor && !I.Stack.Top->Outer->Running &&
      !I.M.Device)
    if (const Place Copy = I.M.Storage.locate(Given.T))
      I.Stack.addLocal({Copy.In, &Parameter});
  if (Parameter.IsAlias || T.isReference() || T.isAggregate())
    return Given;
  Object &Storage = I.Mem.newLocal(T, Parameter.Name, Parameter.Loc);
  if (Given.T->Points < Pointing::Nullable)
    nameValue(I.M, Given, Storage.Name, true);
  Storage.IsParameter = true;
  I.M.Storage.store({&Storage, I.Terms.constant(0)}, *T.Layout, Given);
  I.Stack.addLocal({&Storage, &Parameter});
  Reference Result = Value{Storage.Address};
  Result.IsPresent = Given.IsPresent;
  return Result;
}

void bindParameters(Interpreter &I, const Invocation &Call) {
  const Function &F = *Call.Target;
  const Definition &Body = I.Mem.U.Source.define(F);
  auto &Names = I.Stack.Top->Names;
  if (Body.Self && Call.This.T)
    Names[Body.Self] = Call.This;
  if (Body.Result)
    Names[Body.Result] =
        Call.ResultAddress.T
            ? Call.ResultAddress
            : Value{I.Mem.newLocal(*F.Result, "", F.Loc).Address};
  for (const auto [Parameter, Given] : zip(F.Parameters, Call.Arguments))
    if (Parameter && Given.T) {
      const Reference Bound = bindParameter(I, *Parameter, Given);
      Names[Parameter] = Bound;
    }
}

void finishLocal(Interpreter &I, const Local &Ending, const Site &At) {
  const Variable &Named = *Ending.Named;
  const Value Address = {Ending.Storage->Address};
  if (Named.Holds == Variable::Allocatable)
    return deallocate(I, Address, Named, At);
  if (Named.MayBeFinalized && !Named.hasDescriptor())
    return finalize(I, *Ending.Storage, Named, At);
  if (Named.Finalizer && !Named.hasDescriptor())
    I.call({I, I.Mem, Named.Finalizer, At, {Address}});
  destroy(I, I.Mem, Address, *Named.Is, At);
}

Reference unknownArgument(Interpreter &I, const Variable &Parameter) {
  // What a caller passes by value ends with the function.
  if (const Type &T = *Parameter.Is;
      T.Class && !T.NeedsDestructor && !Parameter.IsAlias) {
    const Object &Copy = *I.M.Storage.create(
        {.Size = I.Mem.sizeOf(T), .Name = Parameter.Name, .Type = T.Layout},
        Fresh::Unknown);
    return Value{Copy.Address};
  }
  Reference Result = Parameter.IsAlias
                         ? createUnknown(I, Parameter)
                         : Reference(I.Mem.unknown(*Parameter.Is));
  if (!Parameter.IsAlias)
    TermPool::name(Result.T, Parameter.Name);
  if (Parameter.IsOptional)
    Result.IsPresent = I.Terms.isTrue(I.Terms.symbol());
  return Result;
}

} // namespace gputidy::flow

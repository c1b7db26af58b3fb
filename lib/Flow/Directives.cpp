#include "Flow/Directives.h"
#include "Flow/Arrays.h"
#include "Flow/Descriptors.h"
#include "Flow/Regions.h"
#include "Machine/AccDirective.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace gputidy::flow {

Section evaluateItem(Interpreter &I, const DataItem &Item) {
  const Reference Start = locate(I, *Item.Start);
  Section Data = {Start, nullptr, I.M.site(Item.Range), nullptr, Item.HasRows};
  if (Item.Holder)
    Data.Owner = I.M.Storage.locate(evaluate(I, *Item.Holder).T).In;
  if (Item.Count) {
    const Value Count = evaluate(I, *Item.Count);
    I.Mem.noteCount(Count, *Item.Element, Start, BytesAsElements::Length,
                    Item.Count->Range);
    Data.Bytes =
        I.Mem
            .offset({I.Terms.constant(0)}, Count.T, *Item.Element,
                    Item.Stride ? evaluate(I, *Item.Stride).T : nullptr)
            .T;
  } else if (Item.Element) {
    Data.Bytes = Item.Stride ? evaluate(I, *Item.Stride).T
                             : bytesOf(I.Mem, Start, *Item.Element);
  }
  if (Item.IsAmbiguous)
    I.M.Storage.forEachPlace(
        Start.T, [&](Place At) { I.M.Life.untrack(At.In->Address); });
  return Data;
}

static void readClause(Interpreter &I, const Clause &Given,
                       AccDirective &Into) {
  if (Given.Is == Clause::Wait) {
    SmallVector<Value> Numbers;
    for (const Expr *Number : Given.Numbers)
      Numbers.push_back(evaluate(I, *Number));
    Into.waitFor(Numbers);
  }
  for (const DataItem &Item : Given.Items) {
    if (Given.Is == Clause::Attach) {
      Into.Table.attach(evaluateItem(I, Item).Start);
    } else if (Given.Is == Clause::Untrack) {
      I.M.Life.untrack(evaluateItem(I, Item).Start.T);
    } else if (Given.Is == Clause::Map) {
      const Section Data = evaluateItem(I, Item);
      if (const Place Start = I.M.Storage.locate(Data.Start.T))
        Start.In->HasDeviceAddress |= Given.Zeroes;
      if (Item.Count && (Given.Action.CopiesIn || Given.Action.CopiesOut))
        I.Mem.checkAllocated(Data.Start, Data.Bytes, Data.At, Item.Base,
                             Given.Name);
      Into.add(Data, Given.Action, Given.Name, Item.Base);
    }
  }
}

/// What `host_data` gives for an address; null if that is not followed.
static const Term *deviceAddressOf(Memory &Mem, const Term *Address) {
  const Place Host = Mem.M.Storage.locate(Address);
  if (!Host || Mem.M.Options.memoryModel() != MemoryModel::Separate)
    return nullptr;
  const Object &Copy = *Mem.M.Storage.create({.Address = Mem.unknownAddress().T,
                                              .Name = Host.In->Name,
                                              .CopyOf = Host.In,
                                              .Untracked = true,
                                              .IsDeviceAddress = true},
                                             Fresh::Unknown);
  return Mem.Terms.add(Copy.Address, Host.Offset);
}

/// What a variable stands for where it names its device copy.
static Reference deviceViewOf(Interpreter &I, const Expr &Name) {
  Memory &Mem = I.Mem;
  const Variable &Named = *Name.Named;
  const SaveAndRestore Quiet(Mem.Here.IsOnEitherSide, true);
  const Reference Storage = locate(I, Name);
  const bool IsPointer = !Named.Element && Named.Is->value().isPointer();
  Reference Data = Named.hasDescriptor() ? readDescriptor(Mem, Storage, Named)
                   : IsPointer ? Reference(Mem.read(Storage, Mem.AddressLayout))
                               : Storage;
  Data.T = deviceAddressOf(Mem, Data.T);
  if (!Data.T)
    return Named.Element ? nowhere(I.M, Name.Rank)
                         : Reference(Mem.unknownAddress());
  if (!Named.hasDescriptor() && !IsPointer)
    return Data;
  const Value Own = {
      (IsPointer ? Mem.newLocal(Named.Is->value(), Named.Name, Named.Loc)
                 : newDescriptor(Mem, Named, Fresh::Zeroed))
          .Address};
  if (IsPointer)
    Mem.write(Own, Mem.AddressLayout, Data);
  else
    writeDescriptor(Mem, Own, Data);
  return Own;
}

static void useDeviceAddresses(Interpreter &I, const Stmt &S) {
  Objects &Storage = I.M.Storage;
  const DataType &Pointer = I.Mem.AddressLayout;
  Rebinding Names(*I.Stack.Top);
  // A member holds the device's address for as long as the body runs.
  SmallVector<std::pair<Place, Value>> Members;
  for (const Clause &Given : S.Does->Clauses)
    for (const DataItem &Item : Given.Items) {
      const Term *Start = evaluateItem(I, Item).Start.T;
      const Place Holder = Item.Holder && !Item.Root
                               ? Storage.locate(evaluate(I, *Item.Holder).T)
                               : Place();
      const Value Held = Holder ? Storage.load(Holder, Pointer) : Value();
      const Term *OnDevice = Held.T && Held.T->base() == Start->base()
                                 ? deviceAddressOf(I.Mem, Held.T)
                                 : nullptr;
      Storage.forEachPlace(Start, [&](Place At) {
        At.In->HasDeviceAddress = true;
        At.In->serveGpu();
        if (!Item.Root && !OnDevice)
          At.In->loseSight();
      });
      if (OnDevice) {
        Members.emplace_back(Holder, Held);
        Storage.store(Holder, Pointer, {OnDevice});
      } else if (Item.Root) {
        Names.bind(*Item.Root->Named, deviceViewOf(I, *Item.Root));
      }
    }
  execute(I, S.Body);
  for (const auto &[Holder, Held] : reverse(Members))
    Storage.store(Holder, Pointer, Held);
}

static std::optional<NamedQueue> queueOf(Interpreter &I, const Directive &D) {
  if (!D.IsAsync)
    return std::nullopt;
  const Value Number = D.Queue ? evaluate(I, *D.Queue) : Value();
  return I.M.Gpu.queue(D.Queue ? &Number : nullptr, D.QueueText);
}

static void offload(Interpreter &I, const Stmt &S) {
  const Directive &D = *S.Does;
  auto &Around = I.Stack.Top->Directives;
  AccDirective Own(I.M, queueOf(I, D));
  // Compilers differ on whether a region's queue holds for what is inside it.
  if (!Own.isAsync() &&
      any_of(Around, [](const Directive *Outer) { return Outer->IsAsync; }))
    Own.waitFor({});
  const SaveAndRestore Enclosing(Around);
  Around.push_back(&D);
  if (D.SetsDefaultQueue)
    I.M.Gpu.setDefaultQueue();
  for (const Clause &Given : D.Clauses)
    readClause(I, Given, Own);
  if (D.SwitchesDevice)
    I.M.Gpu.switchAccDevice();

  if (D.Is == Directive::Update) {
    Own.update();
  } else if (D.Is == Directive::Enter) {
    Own.enterData();
  } else if (D.Is == Directive::Exit) {
    Own.exitData();
  } else if (D.Is == Directive::UseDevice) {
    useDeviceAddresses(I, S);
  } else if (D.Is == Directive::Compute) {
    Own.enterData();
    runCompute(I, S, Own.Table);
    Own.exitData();
  } else {
    Own.enterData();
    execute(I, S.Body);
    Own.exitData(S.End);
  }
}

static void declareData(Interpreter &I, const Directive &D) {
  Machine &M = I.M;
  I.Stack.Top->Directives.push_back(&D);
  // Its mappings end with the function, which is not followed.
  for (const Clause &Given : D.Clauses)
    for (const DataItem &Item : Given.Items)
      M.Storage.forEachPlace(evaluateItem(I, Item).Start.T, [&](Place At) {
        At.In->serveGpu();
        M.Gpu.forgetMapping(*At.In);
        M.Life.untrack(At.In->Address);
        M.Life.untrackHeld(*At.In);
      });
}

void runDirective(Interpreter &I, const Stmt &Offload) {
  Machine &M = I.M;
  const Directive &D = *Offload.Does;
  if (M.Device && D.Is == Directive::Atomic) {
    const SaveAndRestore Ordered(M.Device->InAtomic, true);
    execute(I, Offload.Body);
  } else if (M.Device && D.Is == Directive::LoopOnly) {
    runAssociatedLoop(I, Offload);
  } else if (!M.Device && D.Is == Directive::KernelLoop) {
    runKernelLoop(I, Offload);
  } else if (M.Device || !M.Options.AccOffload || D.Is == Directive::LoopOnly ||
             D.Is == Directive::Atomic) {
    execute(I, Offload.Body);
  } else if (D.Is == Directive::Declare) {
    declareData(I, D);
  } else {
    M.Path.branch(
        D.Condition ? condition(I, *D.Condition) : I.Terms.boolean(true),
        [&] { offload(I, Offload); }, [&] { execute(I, Offload.Body); });
  }
}

} // namespace gputidy::flow

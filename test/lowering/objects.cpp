// RUN: gpu-tidy --dump=program %s -- | FileCheck %s
struct Base {
  virtual ~Base();
  virtual int size() const { return 0; }
};

struct Buffer : Base {
  explicit Buffer(int n) : data(new float[n]) {}
  ~Buffer() override { delete[] data; }
  float *data;
};

int use(const Base &any) {
  try {
    Buffer own(4);
    if (any.size() == 0)
      throw 1;
  } catch (int code) {
    return code;
  }
  return [&] { return any.size(); }();
}
// CHECK-LABEL: function use(any: 'Base &')
// CHECK:      try
// CHECK:        declare own: 'Buffer' = sequence(call Buffer::Buffer(this=own, 4), set-class['Buffer'](own))
// CHECK-NEXT:   if binary[== 'int'](call virtual Base::size(this=any), 0)
// CHECK-NEXT:     throw['int'](1)
// CHECK-NEXT: catch
// CHECK-NEXT:   for code: 'int'
// CHECK:      return cleanup(call operator()(this=temporary
// CHECK-LABEL: function Buffer::~Buffer()
// CHECK:        delete['float' operator delete[] array](load(member[data 8](this)))
// CHECK-NEXT: finally
// CHECK-NEXT:   destroy['Base'](member[0](this))
// CHECK-LABEL: function Buffer::Buffer(n: 'int')
// CHECK-NEXT:   call Base::Base(this=member[0](this))
// CHECK-NEXT:   store(member[data 8](this), {{.*}}allocate[array](bytes['float'](%1))

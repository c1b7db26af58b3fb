"""Correct programs, and the faults that can be planted in them.

A fault is the check that must find it, and the parts of the program that it exchanges.
"""

from routes import Program

ELEMENTS = ["float", "double", "int", "long long", "unsigned short"]
COUNTS = ["given", "given + 3", "4 * given + 1", "1000", "50000"]
BYTES = ["n * sizeof(T)", "sizeof(T) * n", "n * sizeof(*a)", "sizeof a[0] * n"]

CUDA_PROLOGUE = "#include <cuda.h>\n#include <cstdio>\nusing Stream = cudaStream_t;\n"
ACC_PROLOGUE = "#include <openacc.h>\n#include <cstdio>\n#include <cstdlib>\nusing Stream = int;\n"


def cuda(pick):
    """`a` is on the device and `b` is pinned."""
    size = pick(BYTES)
    allocate, release = pick(
        [
            ("cudaMalloc((void **)&a, SIZE);", "cudaFree(a);"),
            ("cudaMalloc(&a, SIZE);", "cudaFree(a);"),
            ("cudaMallocAsync(&a, SIZE, s);", "cudaFreeAsync(a, s);"),
            ("cuMemAlloc((CUdeviceptr *)&a, SIZE);", "cuMemFree((CUdeviceptr)a);"),
        ]
    )
    pin = pick(
        ["cudaMallocHost(&b, SIZE);", "cudaHostAlloc((void **)&b, SIZE, 0);", "cuMemAllocHost((void **)&b, SIZE);"]
    )
    upload = pick(
        [
            "cudaMemcpy(TO, b, SIZE, KIND);",
            "cudaMemcpyAsync(TO, b, SIZE, KIND, s);",
            "cudaMemcpy2D(TO, SIZE, b, SIZE, SIZE, 1, KIND);",
        ]
    )
    download = pick(
        [
            "cudaMemcpyAsync(b, a, SIZE, cudaMemcpyDeviceToHost, s);",
            "cuMemcpyDtoHAsync(b, (CUdeviceptr)a, SIZE, s);",
        ]
    )
    block = pick([64, 128, 256])

    def uploading(to="a", count=size, kind="cudaMemcpyHostToDevice"):
        return upload.replace("TO", to).replace("SIZE", count).replace("KIND", kind)

    def launching(data="a", threads=block):
        return f"work<<<(n + {threads - 1}) / {threads}, {threads}, 0, s>>>({data}, n);"

    def kernel(body):
        return (
            "__global__ void work(T *x, size_t n) {\n"
            f"const size_t i = blockIdx.x * blockDim.x + threadIdx.x;\n{body}\n}}\n__device__ T symbol[4];"
        )

    parts = {
        "kernel": kernel("if (i < n) x[i] += 1;"),
        "pin": pin.replace("SIZE", size),
        "set": "for (size_t i = 0; i < n; ++i) b[i] = i;",
        "allocate": allocate.replace("SIZE", size),
        "fill": f"cudaMemsetAsync(a, 0, {size}, s);",
        "upload": uploading(),
        "symbol": "cudaMemcpyToSymbolAsync(symbol, b, sizeof(T), 0, cudaMemcpyHostToDevice, s);",
        "launch": launching(),
        "download": download.replace("SIZE", size),
        "wait": pick(["cudaStreamSynchronize(s);", "cudaDeviceSynchronize();", "cuStreamSynchronize(s);"]),
        "read": 'printf("%f", (double)b[n / 2]);',
        "unpin": "cudaFreeHost(b);",
        "release": release,
    }
    queued = f"cudaMemcpyAsync(a, c, {size}, cudaMemcpyHostToDevice, s);"
    faults = [
        ("sizeof-mismatch", {"allocate": allocate.replace("SIZE", pick(["n * sizeof(T *)", "n * sizeof(a)"]))}),
        ("sizeof-mismatch", {"upload": uploading(count="n * sizeof(b)")}),
        ("size-units", {"allocate": allocate.replace("SIZE", "n")}),
        ("size-units", {"upload": uploading(count="n")}),
        ("size-units", {"upload": uploading(count=size + " * sizeof(T)")}),
        ("out-of-bounds", {"kernel": kernel(pick(["x[i] += 1;", "if (i <= n) x[i] += 1;"]))}),
        ("out-of-bounds", {"upload": uploading(to="a + 1")}),
        ("launch-config", {"launch": launching(threads=2048)}),
        ("memset-value", {"fill": f"cudaMemsetAsync(a, {pick(['1', '2.5'])}, {size}, s);"}),
        ("copy-direction", {"upload": uploading(kind="cudaMemcpyDeviceToHost")}),
        ("device-memory-on-host", {"read": 'printf("%f", (double)a[n / 2]);'}),
        ("host-memory-on-device", {"launch": "{ T *c = new T[n]; " + launching(data="c") + " }"}),
        ("pointer-level", {"upload": uploading(to="&a")}),
        ("symbol-misuse", {"symbol": parts["symbol"].replace("(symbol", pick(["(&symbol", '("symbol"']))}),
        ("mismatched-free", {"release": pick(["free(a);", "delete[] a;", "cudaFreeHost(a);"])}),
        ("mismatched-free", {"unpin": pick(["free(b);", "cudaFree(b);"])}),
        ("use-after-free", {"release": release + " " + pick([release, launching(), parts["fill"]])}),
        ("leak", {pick(["release", "unpin"]): ""}),
        ("missing-sync", {"wait": ""}),
        ("async-lifetime", {"read": f"{{ T *c = new T[n]; cudaHostRegister(c, {size}, 0); {queued} delete[] c; }}"}),
        ("shared-write", {"kernel": kernel("if (i < n) x[0] += x[i];")}),
        ("device-vla", {"kernel": kernel("T own[n]; if (i < n) x[i] += sizeof own;")}),
        ("device-heap-exhaustion", {"kernel": kernel("free(malloc(9 << 20)); if (i < n) x[i] += 1;")}),
    ]
    return parts, faults


def openacc(pick):
    """`a` and `b` are on the host heap."""
    size = pick(BYTES)
    uses_routines = pick([False, True])

    def action(directive, routine, name):
        return f"acc_{routine}({name}, {size});" if uses_routines else f"#pragma acc {directive}({name}[0:n])\n;"

    def compute(body="b[i] = a[i] + 1;", clauses="", end="i < n"):
        construct = pick(["parallel loop", "kernels loop independent", "parallel loop gang vector"])
        return f"#pragma acc {construct} present(a[0:n], b[0:n]) {clauses}\nfor (size_t i = 0; {end}; ++i) {{ {body} }}"

    parts = {
        "kernel": "",
        "allocate": f"a = (T *)malloc({size}); b = (T *)malloc({size});",
        "map a": action("enter data create", "create", "a"),
        "map b": action("enter data create", "create", "b"),
        "set": "for (size_t i = 0; i < n; ++i) a[i] = i;",
        "upload": action("update device", "update_device", "a"),
        "compute": compute(),
        "download": action("update self", "update_self", "b"),
        "read": 'printf("%f", (double)b[n / 2]);',
        "unmap a": action("exit data delete", "delete", "a"),
        "unmap b": action("exit data delete", "delete", "b"),
        "release": "free(a); free(b);",
    }
    faults = [
        ("acc-mapping", {"map a": ""}),
        ("acc-mapping", {"unmap b": ""}),
        ("acc-stale-data", {pick(["upload", "download"]): ""}),
        ("out-of-bounds", {"compute": compute(body="b[i] = a[i + 1];")}),
        ("missing-sync", {"compute": compute(clauses="async(1)")}),
        ("shared-write", {"compute": compute(body="b[n / 2] += a[i];")}),
        ("device-allocation", {"compute": compute(body="free(malloc(8)); b[i] = a[i];")}),
        ("device-vla", {"compute": compute(body="T own[s]; b[i] = a[i] + sizeof own;")}),
    ]
    return parts, faults


def build(parts, element, count):
    return Program(element, count, parts["kernel"], [step for name, step in parts.items() if name != "kernel"])
